--!strict
-- Drags in the 3D view. Each update is computed from the state at the start of the drag, so nothing drifts.

local attempt = require("../attempt")
local document = require("../document")
local format = require("../../properties/format")
local gestures = require("../gestures")
local options = require("./options")
local parts = require("./parts")
local scene = require("../scene")
local shell = require("@shell")
local sizing = require("./sizing")
local space3 = require("./space3")
local surfaces = require("./surfaces")
local ui = require("@std/ui")
local view = require("../view")

-- A ring whose axis is closer than this to square with the line of sight is too thin to follow the pointer round.
local EDGE_ON = 0.2
local DEGREES_A_PIXEL = 0.6
-- A gap of less than this, in metres, counts as none.
local TOUCHING = 0.05

type Changes = { [string]: parts.Fields }

-- `caption` says how far the drag in progress has gone.
local drags = { caption = ui.state(nil :: string?) }

-- `changesAt` takes the pointer's place in the window. While it returns nil, the last changes stay.
local function editing(start: Vector, changesAt: (point: Vector) -> (Changes?, string?)): gestures.Gesture
	local write, step = scene.writer(document.text:get()), {}

	return function(travel: Vector?): ()
		local changes: Changes?, caption: string? = {}, nil
		if travel then
			changes, caption = changesAt(start + travel * view.zoom:get())
		end

		if changes then
			attempt(document.change, write(changes), nil, step)
			drags.caption:set(caption)
		end
	end
end

local function metres(length: number): string
	return `{format.number(math.round(length * 100) / 100)} m`
end

-- Returns a function that gives how far along a line the pointer has gone, in whole steps.
local function alongLine(start: Vector, through: Vector, axis: Vector): (point: Vector) -> number?
	local function measure(point: Vector): number?
		local origin, direction = shell.Ray(point)
		return space3.meetLine(origin, direction, through, axis)
	end

	local first = measure(start)
	return function(point: Vector): number?
		local now = measure(point)
		return if first and now then options.snapLength(now - first) else nil
	end
end

local function onPlane(point: Vector, through: Vector, normal: Vector): Vector?
	local origin, direction = shell.Ray(point)
	return space3.meetPlane(origin, direction, through, normal)
end

function drags.moveAlong(start: Vector, through: Vector, axis: Vector): gestures.Gesture
	local poses, travelTo = parts.selected:get(), alongLine(start, through, axis)

	return editing(start, function(point: Vector): (Changes?, string?)
		local travel = travelTo(point)
		if not travel then
			return nil, nil
		end
		return parts.shift(poses, axis * travel), metres(travel)
	end)
end

-- Moves the selection in the plane of two directions.
function drags.moveAcross(start: Vector, through: Vector, first: Vector, second: Vector): gestures.Gesture
	local poses, normal = parts.selected:get(), vector.cross(first, second)
	local from = onPlane(start, through, normal)

	return editing(start, function(point: Vector): (Changes?, string?)
		local to = onPlane(point, through, normal)
		if not from or not to then
			return nil, nil
		end

		local one = options.snapLength(vector.dot(to - from, first))
		local other = options.snapLength(vector.dot(to - from, second))
		return parts.shift(poses, first * one + second * other), `{metres(one)}, {metres(other)}`
	end)
end

-- The point beside `grip` at which some poses rest: against the surface behind them if they touch it, or else beneath.
local function footOf(poses: { parts.Pose }, start: Vector, grip: Vector): Vector
	local surface, normal = surfaces.along(shell.Ray(start))
	local touches = surface and normal and math.abs(surfaces.depthBehind(poses, surface, normal)) < TOUCHING
	local up = if normal and touches then normal else space3.WORLD.Y

	return grip - up * surfaces.depthBehind(poses, grip, up)
end

-- Slides the selection, held at `grip`, over the surfaces behind it. Where there are none, it stays at its height.
function drags.slide(start: Vector, grip: Vector): gestures.Gesture
	local poses = parts.selected:get()
	local foot = footOf(poses, start, grip)

	-- It is the foot that follows the pointer's travel, so that the selection does not jump as the drag begins.
	local offset = (shell.Project(foot) or start) - start

	return editing(start, function(point: Vector): (Changes?, string?)
		local surface, facing = surfaces.along(shell.Ray(point + offset))
		local normal = facing or space3.WORLD.Y
		local to = surface or onPlane(point + offset, foot, normal)
		if not to then
			return nil, nil
		end

		local by = to - foot + normal * surfaces.depthBehind(poses, foot, normal)
		by = surfaces.snapAlong(by, normal, options.lengthStep())
		return parts.shift(poses, by), `{metres(by.X)}, {metres(by.Y)}, {metres(by.Z)}`
	end)
end

-- Returns a function that gives the degrees that the pointer has gone round a ring.
local function roundRing(start: Vector, pivot: Vector, axis: Vector): (point: Vector) -> number?
	local _, sight = shell.Ray(start)
	local from = onPlane(start, pivot, axis)

	if from and math.abs(vector.dot(sight, axis)) > EDGE_ON then
		return function(point: Vector): number?
			local to = onPlane(point, pivot, axis)
			return to and math.deg(vector.angle(from - pivot, to - pivot, axis))
		end
	end

	-- The near side of the ring goes the way that the pointer does.
	local ahead = shell.Project(pivot + vector.cross(sight, axis) * 0.01) or start
	local way = vector.normalize(ahead - (shell.Project(pivot) or start))

	return function(point: Vector): number?
		return if way == way then vector.dot(point - start, way) * DEGREES_A_PIXEL else nil
	end
end

function drags.turn(start: Vector, pivot: Vector, axis: Vector): gestures.Gesture
	local poses, angleAt = parts.selected:get(), roundRing(start, pivot, axis)

	return editing(start, function(point: Vector): (Changes?, string?)
		local angle, changes = angleAt(point), {}
		if not angle then
			return nil, nil
		end

		local degrees = options.snapAngle(angle)
		for _, pose in poses do
			changes[pose.node.path] = parts.place(pose, space3.turned(pose.own, pivot, axis, degrees))
		end
		return changes, `{format.number(degrees)}°`
	end)
end

-- Pulls the face of a pose that is on `side` of its own space, by a handle at `through`.
function drags.size(start: Vector, through: Vector, pose: parts.Pose, side: Vector): gestures.Gesture
	local sizer, travelTo = sizing.begin(pose, side), alongLine(start, through, space3.outwards(pose.own, side))

	return editing(start, function(point: Vector): (Changes?, string?)
		local travel = travelTo(point)
		if not travel then
			return nil, nil
		elseif travel == 0 then
			return {}, nil
		end
		return sizer(travel)
	end)
end

-- Drags a selection box, which selects the outermost nodes that are wholly inside it.
function drags.select(start: Vector): gestures.Gesture
	local before = if Input.IsHeld("Shift") then document.selection:get() else {}
	local spans: { [string]: space3.Box } = {}

	for _, node in parts.all() do
		local pose = parts.pose(node)
		if not pose then
			continue
		end

		local min, max = Vector2.new(math.huge, math.huge), Vector2.new(-math.huge, -math.huge)
		for _, corner in space3.corners(pose.own, pose.box) do
			local point = shell.Project(corner) or Vector2.new(math.huge, math.huge)
			min, max = vector.min(min, point), vector.max(max, point)
		end
		spans[node.path] = { min = min, max = max }
	end

	return function(travel: Vector?): ()
		local finish, inside = start + (travel or Vector2.zero) * view.zoom:get(), table.clone(before)
		local min, max = vector.min(start, finish), vector.max(start, finish)

		for path, span in spans do
			if span.min.X >= min.X and span.min.Y >= min.Y and span.max.X <= max.X and span.max.Y <= max.Y then
				table.insert(inside, path)
			end
		end

		gestures.band:set({ min, Vector2.new(max.X, min.Y), max, Vector2.new(min.X, max.Y), min })
		document.selection:set(scene.outermost(inside))
	end
end

return drags
