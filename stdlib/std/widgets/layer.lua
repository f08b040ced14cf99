--!strict
-- Roots for what floats over a game's UI, and placing things in them.

local ui = require("../ui")

local layer = {}

-- The layers' ZIndex values, from the bottom up.
layer.DIALOG, layer.MENU, layer.TOAST, layer.DRAG, layer.TOOLTIP = 32000, 32001, 32002, 32003, 32004

-- The nearest of the node and its ancestors that passes the test.
function layer.closest(node: Entity?, passes: (Entity) -> any): Entity?
	while node and not passes(node) do
		node = node.Parent
	end
	return node
end

-- Makes a layer with the same units, theme and direction as `anchor`. `height` is its ZIndex.
function layer.over(anchor: Entity, height: number, name: string): Entity
	local root = layer.closest(anchor, function(node: Entity): boolean
		return node:HasComponent("UIRoot")
	end)
	local themed = layer.closest(anchor, function(node: Entity): boolean
		return node:HasComponent("UITheme") and node.Theme ~= ""
	end)

	return ui.ScreenGui({
		Name = name,
		Parent = game.Overlay,
		ZIndex = height,
		DesignSize = root and root.DesignSize,
		Theme = themed and themed.Theme,
		Direction = if anchor.IsMirrored then "RightToLeft" else nil,
	})
end

-- The corners of a node as it is drawn, in the layer's units.
function layer.bounds(root: Entity, node: Entity): (Vector, Vector)
	local size = node.AbsoluteSize
	local a, b = root:ToLocal(node:ToWindow(Vector2.zero)), root:ToLocal(node:ToWindow(size))
	return vector.min(a, b), vector.max(a, b)
end

-- Puts a child of the layer under a rectangle, or over it where there is no room, and inside the window.
function layer.place(node: Entity, min: Vector, max: Vector): ()
	local size, room = node.AbsoluteSize, (node.Parent :: Entity).AbsoluteSize
	local top = if max.Y + size.Y > room.Y and min.Y >= size.Y then min.Y - size.Y else max.Y
	local left = if node.IsMirrored then max.X - size.X else min.X
	local corner = vector.max(vector.min(Vector2.new(left, top), room - size), Vector2.zero)

	node.Position = UDim2.fromOffset(corner.X, corner.Y)
end

-- Connects `handler` until `entity` is destroyed.
-- Use it for the signals of services, which outlive entities.
function layer.whileAlive(entity: Entity, signal: any, handler: (...any) -> ()): ()
	local connection = signal:Connect(handler)
	entity.Destroying:Once(function(): ()
		connection:Disconnect()
	end)
end

function layer.holds(outer: Entity, node: Entity?): boolean
	return node ~= nil and (node == outer or node:IsDescendantOf(outer))
end

return layer
