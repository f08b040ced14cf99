--!strict
-- Draws the floor. Paths, rock and water lie on a second grid, half a tile off, whose cells are picked by the
-- four tiles that meet under each; so sixteen pictures give every edge and corner.

local grid = require("./grid")
local sheets = require("./sheets")
local stage = require("./stage")

-- The floor's image repeats after this many tiles.
local FLOOR_TILES = 11

local ground = {}
local ebb: Entity, flow: Entity

local function lay(image: string, offset: number, cellAt: (x: number, y: number) -> number?): Entity
	local map = stage.add("TileMap", stage.layers.ground, { Image = image, Position = Vector2.one * offset })
	for y = 0, grid.height do
		for x = 0, grid.width do
			map:SetCell(x, y, cellAt(x, y))
		end
	end

	return map
end

local function laySurface(surface: string, firstCell: number): Entity
	return lay(sheets.tiles.image, -stage.TILE / 2, function(x: number, y: number): number?
		local shape = 0
		for corner = 0, 3 do
			if grid.entryAt(x - 1 + corner % 2, y - 1 + corner // 2).surface == surface then
				shape += 2 ^ corner
			end
		end

		return if shape > 0 then firstCell + shape else nil
	end)
end

function ground.draw(isUnderground: boolean): ()
	lay(if isUnderground then "assets/gravel.png" else "assets/grass.png", 0, function(x: number, y: number): number?
		return y % FLOOR_TILES * FLOOR_TILES + x % FLOOR_TILES
	end)

	laySurface("path", 0)
	ebb, flow = laySurface("water", 32), laySurface("water", 48)
	laySurface("rock", 16)
end

function ground.ripple(): ()
	ebb.Visible = game.Time // 0.6 % 2 == 0
	flow.Visible = not ebb.Visible
end

return ground
