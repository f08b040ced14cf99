--!strict
-- The handles on the 3D selection: arrows and squares that move it, rings that turn it, and knobs that size it.

local camera = require("./camera")
local drags = require("./drags")
local gestures = require("../gestures")
local options = require("./options")
local parts = require("./parts")
local shell = require("@shell")
local sizing = require("./sizing")
local space3 = require("./space3")
local ui = require("@std/ui")
local view = require("../view")
local wires = require("./wires")

-- In pixels, so that handles look the same from any distance.
local LENGTH, KNOB, GRAB_REACH = 90, 13, 8
local NAMES, COLORS, LIT = { "X", "Y", "Z" }, { "#ff5d6c", "#7ddc5a", "#4d9dff" }, "#ffe45e"

-- `line` and `spot` are in the world. A handle is grabbed anywhere along its line, or within `radius` pixels of its spot.
export type Handle = {
	name: string,
	color: string,
	line: { Vector },
	spot: Vector,
	radius: number,
	isKnob: boolean?,
	begin: (start: Vector) -> gestures.Gesture,
}

-- `lit` is the name of the handle that is pointed at or held.
local gizmo = { lit = ui.state(nil :: string?) }

local function axesOf(space: space3.Space): { Vector }
	return { space.X, space.Y, space.Z }
end

local function arrow(space: space3.Space, index: number, length: number, sight: Vector): Handle
	local origin, axis = space.Origin, axesOf(space)[index]
	local tip, neck = origin + axis * length, origin + axis * length * 0.86
	local barb = vector.normalize(vector.cross(axis, sight)) * length * 0.04

	return {
		name = `Move {NAMES[index]}`,
		color = COLORS[index],
		line = { origin + axis * length * 0.15, tip, neck + barb, neck - barb, tip },
		spot = neck,
		radius = GRAB_REACH,
		begin = function(start: Vector): gestures.Gesture
			return drags.moveAlong(start, origin, axis)
		end,
	}
end

-- The square that moves in the plane across an axis.
local function square(space: space3.Space, index: number, length: number): Handle
	local axes, one, other = axesOf(space), index % 3 + 1, (index + 1) % 3 + 1
	local first, second = axes[one] * length * 0.18, axes[other] * length * 0.18
	local corner = space.Origin + (first + second) * 1.6

	return {
		name = `Move {NAMES[math.min(one, other)]}{NAMES[math.max(one, other)]}`,
		color = COLORS[index],
		line = { corner, corner + first, corner + first + second, corner + second, corner },
		spot = corner + (first + second) / 2,
		radius = GRAB_REACH,
		begin = function(start: Vector): gestures.Gesture
			return drags.moveAcross(start, space.Origin, axes[one], axes[other])
		end,
	}
end

-- Only the near half of a ring is drawn, unless it faces the camera, so that the three are easy to tell apart.
local function ring(space: space3.Space, index: number, length: number, sight: Vector): Handle
	local axis, line = axesOf(space)[index], {}

	if math.abs(vector.dot(axis, sight)) > 0.9 then
		line = space3.circle(space.Origin, axis, length)
	else
		local side = vector.normalize(vector.cross(axis, sight))
		local near = vector.cross(axis, side)

		for step = -14, 14 do
			local angle = step / 24 * math.pi
			table.insert(line, space.Origin + (near * math.cos(angle) + side * math.sin(angle)) * length)
		end
	end

	return {
		name = `Turn {NAMES[index]}`,
		color = COLORS[index],
		line = line,
		spot = line[10],
		radius = 0,
		begin = function(start: Vector): gestures.Gesture
			return drags.turn(start, space.Origin, axis)
		end,
	}
end

local function knobs(pose: parts.Pose): { Handle }
	local box, found = sizing.boxOf(pose), {} :: { Handle }
	if not box then
		return found
	end

	for index, axis in space3.AXES do
		for _, sign in { 1, -1 } do
			local side = axis * sign
			local face = space3.place(pose.own, (box.min + box.max + (box.max - box.min) * side) / 2)

			-- A knob stands off its face, so that those of a thin part do not cover one another.
			local spot = face + space3.outwards(pose.own, side) * camera.pixelAt(face) * KNOB * 1.5

			if pose.role ~= "SpotLight" or side.Z < 0 then
				table.insert(found, {
					name = `Size {if sign > 0 then "+" else "-"}{NAMES[index]}`,
					color = COLORS[index],
					line = { face, spot },
					spot = spot,
					radius = KNOB,
					isKnob = true,
					begin = function(start: Vector): gestures.Gesture
						return drags.size(start, spot, pose, side)
					end,
				})
			end
		end
	end
	return found
end

-- One thing has its handles at its Position, and several at the middle of the box round them.
local pivot = ui.computed(function(): space3.Space?
	local poses = parts.selected:get()
	if #poses == 0 or #poses == 1 and poses[1].role == "Emitter" then
		return nil
	end

	local box = parts.boxRound(poses)
	local origin = if #poses == 1 then poses[1].own.Origin else (box.min + box.max) / 2
	return space3.at(if options.isLocal:get() then poses[1].own else space3.WORLD, origin)
end)

local handles = ui.computed(function(): { Handle }
	local poses, space, tool, found = parts.selected:get(), pivot:get(), options.tool:get(), {} :: { Handle }
	camera.track()

	if not space or not view.is3D:get() then
		return found
	elseif tool == "Size" then
		return if #poses == 1 then knobs(poses[1]) else found
	end

	local length = camera.pixelAt(space.Origin) * LENGTH
	local sight = vector.normalize(space.Origin - camera.space:get().Origin)

	for index, axis in axesOf(space) do
		local facing = math.abs(vector.dot(axis, sight))

		if tool == "Move" and facing < 0.985 then
			table.insert(found, arrow(space, index, length, sight))
		end
		if tool == "Move" and facing > 0.25 then
			table.insert(found, square(space, index, length))
		end
		if tool == "Turn" and (#poses > 1 or poses[1].role ~= "Joint") then
			table.insert(found, ring(space, index, length, sight))
		end
	end
	return found
end)

local function distanceTo(line: { Vector }, point: Vector): number
	local least = math.huge

	for _, run in wires.project(line) do
		for index = 2, #run do
			local span, gap = run[index] - run[index - 1], point - run[index - 1]
			local share = math.clamp(vector.dot(gap, span) / math.max(vector.dot(span, span), 1e-6), 0, 1)
			least = math.min(least, (gap - span * share).Magnitude)
		end
	end
	return least
end

-- The handle at a point of the window.
function gizmo.at(point: Vector): Handle?
	local found, nearest = nil, GRAB_REACH

	for _, handle in handles:get() do
		local spot = shell.Project(handle.spot)
		local toSpot = if spot then (spot - point).Magnitude - handle.radius else math.huge
		local distance = math.min(distanceTo(handle.line, point), toSpot)

		if distance < nearest then
			found, nearest = handle, distance
		end
	end
	return found
end

local function colorOf(handle: Handle): string
	return if gizmo.lit:get() == handle.name then LIT else handle.color
end

local function listWires(): { wires.Wire }
	local found: { wires.Wire } = {}

	-- A dark edge sets a handle off from a part of the same colour.
	for _, handle in handles:get() do
		table.insert(found, { points = handle.line, color = "#12141b", width = 5, transparency = 0.5 })
		table.insert(found, { points = handle.line, color = colorOf(handle), width = 3 })
	end
	return found
end

-- A node at a handle's spot, which only a knob draws.
local function newSpot(handle: Readable<Handle>): Entity
	return ui.Frame({
		Name = handle:get().name,
		AnchorPoint = Vector2.one / 2,
		Size = Vector2.one * KNOB,
		CornerRadius = KNOB / 2,
		BorderColor3 = "#12141b",
		BorderSizePixel = if handle:get().isKnob then 1 else 0,
		BackgroundTransparency = if handle:get().isKnob then 0 else 1,
		BackgroundColor3 = function(): string
			return colorOf(handle:get())
		end,
		Position = function(): Vector
			return (shell.Project(handle:get().spot) or Vector2.zero) - view.origin:get()
		end,
	})
end

function gizmo.layer(): Entity
	return ui.Part({
		Size = UDim2.new(),
		wires.layer("Handles", listWires),
		ui.each(handles, newSpot, function(handle: Handle): string
			return handle.name
		end),
	})
end

return gizmo
