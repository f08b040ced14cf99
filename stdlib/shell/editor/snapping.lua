--!strict
-- Snapping the edges and centre of a node or a sprite to those of its siblings and its parent.

local arrange = require("./arrange")
local document = require("./document")
local posing = require("./posing")
local space = require("../space")
local view = require("./view")
local world = require("./world")

-- The places to snap to on each axis, in the parent's units, and the rectangle that guides are drawn across.
export type Lines = { places: { { number } }, span: Rect }

-- What snapping needs of a pose, whether a node's or a sprite's.
export type Box = {
	path: string,
	corner: Vector,
	extent: Vector,
	toParent: (Vector) -> Vector,
	toCanvas: (Vector) -> Vector,
}

local snapping = {}

-- The lines of a parent's rectangle and of a node's siblings. Siblings that move with it are left out.
local function findPlaces(node: document.Node, outer: Rect, poseOf: (document.Node) -> Box?): { { number } }
	local places: { { number } } = { {}, {} }

	local function add(corner: Vector, extent: Vector): ()
		for _, share in { 0, 0.5, 1 } do
			table.insert(places[1], corner.X + extent.X * share)
			table.insert(places[2], corner.Y + extent.Y * share)
		end
	end

	add(outer.Min, outer.Max - outer.Min)
	for _, sibling in (node.parent :: document.Node).children do
		local other = if table.find(document.selection:get(), sibling.path) then nil else poseOf(sibling)
		if other then
			add(other.corner, other.extent)
		end
	end
	return places
end

-- The lines that a node can snap to.
function snapping.linesRound(node: document.Node, pose: arrange.Pose): Lines
	local room = Rect.new(0, 0, pose.room.X, pose.room.Y)
	return { places = findPlaces(node, room, arrange.pose), span = room }
end

-- The lines that a sprite can snap to. At the top, the previewed window stands for its parent.
function snapping.linesRoundSprite(node: document.Node, pose: posing.Pose): Lines
	local parent, size = world.spriteAtOrAbove(node.parent), view.size:get()
	local geometry = parent and world.geometry(parent)
	local outer = if geometry then geometry.Extent else Rect.new(0, 0, size.X, size.Y)

	-- The world has no edges, so guides cross all that is in view.
	local middle = pose.toParent(view.middle() - pose.toCanvas(Vector2.zero))
	local reach = Vector2.one * pose.toParent(view.room:get() / view.zoom:get()).Magnitude

	return { places = findPlaces(node, outer, posing.pose), span = space.boxRound({ middle - reach, middle + reach }) }
end

-- Snaps the movement `by` to a line within `reach`, or else to whole pixels. Also returns a canvas guide
-- for each line met. `side` is the dragged edge on each axis, or nil when the whole node moves.
function snapping.snap(pose: Box, lines: Lines, by: Vector, side: Vector?, reach: number): (Vector, { { Vector } })
	local result, guides = {}, {}

	for axis, name in { "X", "Y" } do
		local corner, extent, travel = (pose.corner :: any)[name], (pose.extent :: any)[name], (by :: any)[name]
		local held = side and (side :: any)[name]
		local nearest, met = reach, nil
		result[axis] = math.round(travel)

		local shares: { number } = if not held then { 0, 0.5, 1 } elseif held ~= 0 then { (held + 1) / 2 } else {}
		for _, share in shares do
			for _, line in lines.places[axis] do
				local exact = line - corner - extent * share

				if math.abs(exact - travel) < nearest then
					nearest, met, result[axis] = math.abs(exact - travel), line, exact
				end
			end
		end

		if met then
			local min, max = lines.span.Min, lines.span.Max
			local from, to = Vector2.new(met, min.Y), Vector2.new(met, max.Y)
			if axis == 2 then
				from, to = Vector2.new(min.X, met), Vector2.new(max.X, met)
			end
			guides[axis] = { pose.toCanvas(from), pose.toCanvas(to) }
		end
	end
	return Vector2.new(result[1], result[2]), guides
end

return snapping
