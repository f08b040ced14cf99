--!strict
-- What is on each tile, and the unseen tile map of those that cannot be walked on.

local legend = require("./legend")
local stage = require("./stage")

local grid = { width = 0, height = 0 }
local rows: { string } = {}
local walls: Entity

-- Past an edge, the edge's tile carries on.
function grid.entryAt(x: number, y: number): legend.Entry
	local column = math.clamp(x + 1, 1, grid.width)

	return legend[rows[math.clamp(y + 1, 1, grid.height)]:sub(column, column)]
end

function grid.isSolid(x: number, y: number): boolean
	return walls:GetCell(x, y) ~= nil
end

function grid.setSolid(tile: Vector, isSolid: boolean): ()
	walls:SetCell(tile.X, tile.Y, if isSolid then 0 else nil)
end

function grid.load(mapRows: { string }): ()
	rows, grid.width, grid.height = mapRows, #mapRows[1], #mapRows
	walls = stage.add("TileMap", stage.layers.ground, { AllSolid = true, Visible = false })

	for y = -1, grid.height do
		for x = -1, grid.width do
			local isOutside = x < 0 or y < 0 or x == grid.width or y == grid.height
			grid.setSolid(Vector2.new(x, y), isOutside or grid.entryAt(x, y).isSolid == true)
		end
	end
end

-- Bushes grow back and the king returns to his throne, so a saved position may no longer be free.
function grid.nearestRoom(position: Vector): Vector
	if not grid.isSolid(position.X // 1, position.Y // 1) then
		return position
	end

	local nearest, least = position, math.huge
	for y = 0, grid.height - 1 do
		for x = 0, grid.width - 1 do
			local middle = Vector2.new(x + 0.5, y + 0.5)
			local distance = (middle - position).Magnitude

			if distance < least and not grid.isSolid(x, y) then
				nearest, least = middle, distance
			end
		end
	end

	return nearest
end

-- Picks among `count` by position alone, so that a map looks the same on every visit.
function grid.scatter(x: number, y: number, count: number): number
	return (x * x * 7 + y * y * 13 + x * y * 5 + x * 31 + y * 17) % 101 % count
end

return grid
