--!strict
-- Drags on the canvas. Each update is computed from the state at the start of the
-- drag, so nothing drifts.

local arrange = require("./arrange")
local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local shell = require("@shell")
local kit = require("../kit")
local posing = require("./posing")
local scene = require("./scene")
local snapping = require("./snapping")
local space = require("../space")
local ui = require("@std/ui")
local view = require("./view")
local world = require("./world")

-- The snap distance, in the editor's own pixels, so that it feels the same at any zoom.
local SNAP_REACH = 6

-- A turn snaps to a multiple of the step that is within the reach, both in degrees.
local TURN_STEP, TURN_REACH = 15, 4

-- A drag in progress. Call it with the pointer's total travel in the previewed window, or nil to cancel.
export type Gesture = (travel: Vector?) -> ()

local gestures = { guides = ui.state({} :: { { Vector } }), band = ui.state(nil :: { Vector }?) }

local function editing(changesFor: (travel: Vector) -> { [string]: arrange.Fields }): Gesture
	local write, step = scene.writer(document.text:get()), {}

	return function(travel: Vector?): ()
		attempt(document.change, write(if travel then changesFor(travel) else {}), nil, step)
	end
end

local function isFree(): boolean
	return kit.isCommandHeld() or Input.IsHeld("Alt")
end

local function snapped(pose: snapping.Box, lines: snapping.Lines, by: Vector, side: Vector?): Vector
	local reach = if isFree() then 0 else pose.toParent(Vector2.new(SNAP_REACH / view.zoom:get(), 0)).Magnitude
	local result, guides = snapping.snap(pose, lines, by, side, reach)

	gestures.guides:set(guides)
	return result
end

-- Drags a child of a list or grid, which takes the place of the sibling nearest the pointer.
local function reordering(node: document.Node, start: Vector): Gesture
	local text, selection, step = document.text:get(), document.selection:get(), {}
	local parent, own = scene.split(node.path)
	local centres = {}

	for index, sibling in (node.parent :: document.Node).children do
		local pose = arrange.pose(sibling)
		if pose then
			centres[index] = pose.toCanvas(pose.corner + pose.extent / 2)
		end
	end

	return function(travel: Vector?): ()
		local nearest = own
		if travel then
			for index, centre in centres do
				if (centre - start - travel).Magnitude < (centres[nearest] - start - travel).Magnitude then
					nearest = index
				end
			end
		end

		if nearest == own then
			return attempt(document.change, text, selection, step)
		end

		local moved, paths = scene.move(text, { node.path }, parent, if nearest > own then nearest + 1 else nearest)
		attempt(document.change, moved, paths, step)
	end
end

-- Drags the selection. `held` is the selected node under the pointer, which is the one that snaps.
function gestures.move(held: document.Node, start: Vector): Gesture?
	local pose, sprite = arrange.pose(held), posing.pose(held)
	local leader: snapping.Box, lines: snapping.Lines

	if sprite then
		leader, lines = sprite, snapping.linesRoundSprite(held, sprite)
	elseif pose and not pose.isArranged then
		leader, lines = pose, snapping.linesRound(held, pose)
	else
		return pose and reordering(held, start)
	end

	local poses, sprites = {}, {}
	for _, node in commands.outermost() do
		local other, otherSprite = arrange.pose(node), posing.pose(node)

		if otherSprite then
			table.insert(sprites, otherSprite)
		elseif other and not other.isArranged then
			table.insert(poses, other)
		end
	end

	return editing(function(travel: Vector): { [string]: arrange.Fields }
		local by, changes = snapped(leader, lines, leader.toParent(travel)), {}
		local onCanvas = leader.toCanvas(by) - leader.toCanvas(Vector2.zero)

		local function isSibling(path: string): boolean
			return scene.split(path) == scene.split(leader.path)
		end

		for _, other in poses do
			local own = if isSibling(other.path) then by else vector.floor(other.toParent(onCanvas) + Vector2.one / 2)
			changes[other.path] = arrange.move(other, own)
		end
		for _, other in sprites do
			changes[other.path] = posing.move(other, if isSibling(other.path) then by else other.toParent(onCanvas))
		end
		return changes
	end)
end

-- Drags a side or a corner of a sprite. With Shift held, it keeps its shape.
function gestures.resizeSprite(node: document.Node, side: Vector): Gesture?
	local pose = posing.pose(node)
	if not pose then
		return nil
	end

	-- Only the edges of an upright sprite run along its siblings' lines. Mirroring swaps which edge is held.
	local lines = if pose.rotation % 90 == 0 then snapping.linesRoundSprite(node, pose) else nil
	local outerSide = space.outwards(space.new(Vector2.zero, pose.rotation, vector.sign(pose.scale)), side)
	outerSide = vector.floor(outerSide + Vector2.one / 2)

	return editing(function(travel: Vector): { [string]: arrange.Fields }
		local by = pose.toParent(travel)
		local own = if lines
			then space.inwards(pose.own, snapped(pose, lines, by, outerSide))
			else vector.floor(space.inwards(pose.own, by) + Vector2.one / 2)

		return { [node.path] = posing.resize(pose, side, own, Input.IsHeld("Shift")) }
	end)
end

-- Turns a sprite about its Position, by a handle that was pressed at `start`.
function gestures.turn(node: document.Node, start: Vector): Gesture?
	local pose = posing.pose(node)
	if not pose then
		return nil
	end

	return editing(function(travel: Vector): { [string]: arrange.Fields }
		local degrees = posing.rotationAfter(pose, start, start + travel)
		local nearest = math.round(degrees / TURN_STEP) * TURN_STEP
		local snaps = not isFree() and math.abs(nearest - degrees) <= TURN_REACH

		return { [node.path] = posing.turn(pose, if snaps then nearest else math.round(degrees)) }
	end)
end

function gestures.resize(node: document.Node, side: Vector): Gesture?
	local pose = arrange.pose(node)
	if not pose then
		return nil
	end

	local lines = snapping.linesRound(node, pose)
	return editing(function(travel: Vector): { [string]: arrange.Fields }
		return { [node.path] = arrange.resize(pose, side, snapped(pose, lines, pose.toOwn(travel), side)) }
	end)
end

-- Drags a node's anchor, in twentieths of its parent, without moving the node.
function gestures.anchor(node: document.Node): Gesture?
	local pose = arrange.pose(node)

	local function share(from: number, pixels: number, room: number): number
		return math.clamp(math.round((from + pixels / math.max(room, 1)) * 20) / 20, 0, 1)
	end

	return pose
		and editing(function(travel: Vector): { [string]: arrange.Fields }
			local by = pose.toParent(travel)
			local anchors =
				{ share(pose.position.X.Scale, by.X, pose.room.X), share(pose.position.Y.Scale, by.Y, pose.room.Y) }
			return { [node.path] = arrange.anchor(pose, anchors, true) }
		end)
end

-- Drags a selection box, which selects the outermost nodes wholly inside it.
function gestures.select(start: Vector): Gesture
	local before = if Input.IsHeld("Shift") then document.selection:get() else {}

	return function(travel: Vector?): ()
		local finish, inside = start + (travel or Vector2.zero), table.clone(before)
		local min, max = vector.min(start, finish), vector.max(start, finish)

		local function holds(node: document.Node, corner: Vector): boolean
			local point = shell.ToWindow(node.id, corner)
			return point ~= nil and vector.clamp(point, min, max) == point
		end

		document.find(function(node: document.Node): ()
			local geometry = if document.isRoot(node) then nil else shell.Geometry(node.id)

			if geometry and holds(node, Vector2.zero) and holds(node, geometry.Size) then
				table.insert(inside, node.path)
			end
		end)

		for _, node in world.sprites() do
			local geometry = world.geometry(node)
			local box = geometry and space.boxRound(space.outline(geometry.Own, geometry.Extent))

			if box and vector.max(box.Min, min) == box.Min and vector.min(box.Max, max) == box.Max then
				table.insert(inside, node.path)
			end
		end

		gestures.band:set({ min, Vector2.new(max.X, min.Y), max, Vector2.new(min.X, max.Y), min })
		document.selection:set(scene.outermost(inside))
	end
end

function gestures.pan(): Gesture
	local last = Input.Pointer

	return function(): ()
		view.pan(Input.Pointer - last)
		last = Input.Pointer
	end
end

local cancel: (() -> ())? = nil

-- Cancels the drag in progress. Returns whether there was one.
function gestures.cancel(): boolean
	local wasUnderWay = cancel ~= nil
	if cancel then
		cancel()
	end
	return wasUnderWay
end

function gestures.isUnderWay(): boolean
	return cancel ~= nil
end

-- Makes `handle` draggable. `begin` gets the press position, and the gesture that it
-- returns is updated at most once a frame.
function gestures.follow(handle: Entity, begin: (start: Vector) -> Gesture?): ()
	local start, gesture, isDue = Vector2.zero, nil :: Gesture?, false

	local function finish(isCancelled: boolean): ()
		local ended = gesture
		gesture, cancel = nil, nil

		if ended then
			ended(if isCancelled then nil else view.pointer() - start)
		end
		gestures.guides:set({})
		gestures.band:set(nil)
	end

	handle.Pressed:Connect(function(): ()
		start = view.pointer()
	end)
	handle.DragStarted:Connect(function(): ()
		gesture = begin(start)
		cancel = function(): ()
			finish(true)
		end
	end)
	handle.DragMoved:Connect(function(): ()
		if not isDue then
			isDue = true
			task.delay(0, function(): ()
				isDue = false
				if gesture then
					gesture(view.pointer() - start)
				end
			end)
		end
	end)
	handle.DragEnded:Connect(finish)
end

return gestures
