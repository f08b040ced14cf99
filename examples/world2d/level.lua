--!strict
-- The level, from a Tiled map, before a sky and two rows of hills.

local make = require("./make")

make("Sprite", World2D, { Size = Vector2.new(4000, 4000), Color = "#9fd4ee", Parallax = 0 })

local HILLS_WIDTH = 240
for row, color in { "#86bdd6", "#6ba6b4" } do
	local hills = make("Sprite", World2D, { Parallax = Vector2.new(0.25 * row, 1) })

	for index = -3, 4 do
		local position = Vector2.new(HILLS_WIDTH * index + 90 * row, 150 + 40 * row)
		make("Sprite", hills, { Image = "assets/hills.png", Color = color, Position = position })
	end
end

return make("TileMap", World2D, { Map = "assets/level.tmj" })
