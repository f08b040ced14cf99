--!strict
-- What a widget mirrors for itself. The engine mirrors lists and controls, but not positions, padding or lines.

local reactive = require("./reactive")
local types = require("../types")

local direction = {}

export type Direction = {
	isMirrored: types.Readable<boolean>,
	-- A TextXAlignment that puts text on the right while mirrored, and otherwise leaves it to the style.
	alignment: () -> unknown,
	-- Starts following a node. A widget's pieces are bound before its node is built.
	follow: (node: Entity) -> Entity,
	-- The properties that pin a node to a place in its parent, or to another while mirrored.
	anchor: (usual: types.Props, mirrored: types.Props) -> types.Props,
	-- A binding that gives the first value, or the second while mirrored.
	pick: (usual: unknown, mirrored: unknown) -> () -> unknown,
}

function direction.new(): Direction
	local isMirrored = reactive.state(false)

	local function follow(node: Entity): Entity
		local function update(): ()
			isMirrored:set(node.IsMirrored)
		end

		node:GetPropertyChangedSignal("IsMirrored"):Connect(update)
		update()
		return node
	end

	local function pick(usual: unknown, mirrored: unknown): () -> unknown
		return function(): unknown
			return if isMirrored:get() then mirrored else usual
		end
	end

	local function anchor(usual: types.Props, mirrored: types.Props): types.Props
		return {
			AnchorPoint = pick(usual.AnchorPoint, mirrored.AnchorPoint),
			Position = pick(usual.Position, mirrored.Position),
		}
	end

	return { anchor = anchor, isMirrored = isMirrored, alignment = pick(nil, "Start"), follow = follow, pick = pick }
end

-- A line's points, reflected in a node of that width.
function direction.reflect(points: { Vector }, width: number): { Vector }
	local reflected = {}
	for index, point in points do
		reflected[index] = Vector2.new(width - point.X, point.Y)
	end
	return reflected
end

return direction
