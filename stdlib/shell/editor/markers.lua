--!strict
-- What stands on the canvas for a sprite that has no size: a group, an emitter, a camera or an empty tile map.

local document = require("./document")
local ui = require("@std/ui")
local view = require("./view")
local world = require("./world")

-- The x and y of each point of a line, from the marker's centre, by the component that it stands for.
-- stylua: ignore
local SIGNS = {
	Emitter = { -4, -4, 0, 4, 0, -5, 0, 4, 4, -4 },
	Lens2D = { 2, 0, 2, -3, -5, -3, -5, 3, 2, 3, 2, 0, 5, -3, 5, 3, 2, 0 },
	Tiles = { -4, 0, 4, 0, 4, -4, -4, -4, -4, 4, 4, 4, 4, -4, 0, -4, 0, 4 },
}
local GROUP = { -5, 0, 5, 0, 0, 0, 0, -5, 0, 5 }

local function signOf(node: document.Node): { Vector }
	local components, numbers, points = document.componentsOf(node), GROUP, {}
	for component, sign in SIGNS :: { [string]: { number } } do
		numbers = if components[component] then sign else numbers
	end

	for index = 1, #numbers, 2 do
		table.insert(points, Vector2.new(numbers[index], numbers[index + 1]) + Vector2.one * world.MARKER_RADIUS)
	end
	return points
end

local function newMarker(path: Readable<string>): Entity
	return ui.Frame({
		Name = "Marker",
		AnchorPoint = Vector2.one / 2,
		Size = Vector2.one * 2 * world.MARKER_RADIUS,
		CornerRadius = world.MARKER_RADIUS,
		BackgroundColor3 = "#12141b",
		BackgroundTransparency = 0.25,
		BorderColor3 = "#69718c",
		BorderSizePixel = 1,
		LineColor3 = "#e8ebf5",
		LineWidth = 1.5,
		Points = function(): { Vector }
			local node = document.tree:get().byPath[path:get()]
			return if node then signOf(node) else {}
		end,
		Position = function(): Vector
			local node = document.nodes:get()[path:get()]
			local geometry = node and world.geometry(node)
			return if geometry then view.place(geometry.Own.Origin) else Vector2.zero
		end,
	})
end

return function(): Children
	return ui.each(world.marked, newMarker)
end
