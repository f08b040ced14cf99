--!strict
-- Snapping a node's edges and centre to those of its siblings and its parent.

local arrange = require("./arrange")
local document = require("./document")

-- The places to snap to on each axis, in the parent's content box.
export type Lines = { { number } }

local snapping = {}

-- The lines that `node` can snap to. Siblings that move with it are left out.
function snapping.linesRound(node: document.Node, pose: arrange.Pose): Lines
	local lines: Lines = { {}, {} }

	local function add(corner: Vector, extent: Vector): ()
		for _, share in { 0, 0.5, 1 } do
			table.insert(lines[1], corner.X + extent.X * share)
			table.insert(lines[2], corner.Y + extent.Y * share)
		end
	end

	add(Vector2.zero, pose.room)
	for _, sibling in (node.parent :: document.Node).children do
		local other = if table.find(document.selection:get(), sibling.path) then nil else arrange.pose(sibling)
		if other then
			add(other.corner, other.extent)
		end
	end
	return lines
end

-- Snaps the movement `by` to a line within `reach`, or else to whole pixels. Also returns a canvas guide
-- for each line met. `side` is the dragged edge on each axis, or nil when the whole node moves.
function snapping.snap(
	pose: arrange.Pose,
	lines: Lines,
	by: Vector,
	side: Vector?,
	reach: number
): (Vector, { { Vector } })
	local result, guides = {}, {}

	for axis, name in { "X", "Y" } do
		local corner, extent, travel = (pose.corner :: any)[name], (pose.extent :: any)[name], (by :: any)[name]
		local held = side and (side :: any)[name]
		local nearest, met = reach, nil
		result[axis] = math.round(travel)

		local shares: { number } = if not held then { 0, 0.5, 1 } elseif held ~= 0 then { (held + 1) / 2 } else {}
		for _, share in shares do
			for _, line in lines[axis] do
				local exact = line - corner - extent * share

				if math.abs(exact - travel) < nearest then
					nearest, met, result[axis] = math.abs(exact - travel), line, exact
				end
			end
		end

		if met then
			local from, to = Vector2.new(met, 0), Vector2.new(met, pose.room.Y)
			if axis == 2 then
				from, to = Vector2.new(0, met), Vector2.new(pose.room.X, met)
			end
			guides[axis] = { pose.toCanvas(from), pose.toCanvas(to) }
		end
	end
	return Vector2.new(result[1], result[2]), guides
end

return snapping
