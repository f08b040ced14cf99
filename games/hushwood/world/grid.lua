--!strict
-- Which tiles can be walked on, and how a body slides along those that cannot.

local legend = require("./legend")

-- Half the side of a body's square, in tiles.
local GIRTH = 0.28

local grid = { width = 0, height = 0 }
local entries: { legend.Entry } = {}
local solid: { boolean } = {}

local function indexOf(x: number, y: number): number
	return y * grid.width + x + 1
end

function grid.load(rows: { string }): ()
	grid.width, grid.height = #rows[1], #rows
	entries, solid = {}, {}

	for character in table.concat(rows):gmatch(".") do
		table.insert(entries, legend[character])
		table.insert(solid, legend[character].isSolid == true)
	end
end

-- Past an edge, the edge's tile carries on.
function grid.entryAt(x: number, y: number): legend.Entry
	return entries[indexOf(math.clamp(x, 0, grid.width - 1), math.clamp(y, 0, grid.height - 1))]
end

function grid.isSolid(x: number, y: number): boolean
	return x < 0 or y < 0 or x >= grid.width or y >= grid.height or solid[indexOf(x // 1, y // 1)]
end

function grid.setSolid(tile: Vector, isSolid: boolean): ()
	solid[indexOf(tile.X, tile.Y)] = isSolid
end

-- Picks among `count` by position alone, so that a map looks the same on every visit.
function grid.scatter(x: number, y: number, count: number): number
	return (x * x * 7 + y * y * 13 + x * y * 5 + x * 31 + y * 17) % 101 % count
end

local function fits(position: Vector): boolean
	local left, right = position.X - GIRTH, position.X + GIRTH
	local top, bottom = position.Y - GIRTH, position.Y + GIRTH

	return not (
		grid.isSolid(left, top)
		or grid.isSolid(right, top)
		or grid.isSolid(left, bottom)
		or grid.isSolid(right, bottom)
	)
end

-- Bushes grow back and the king returns to his throne, so a saved position may no longer be free.
function grid.nearestRoom(position: Vector): Vector
	if fits(position) then
		return position
	end

	local nearest, least = position, math.huge
	for y = 0, grid.height - 1 do
		for x = 0, grid.width - 1 do
			local middle = Vector2.new(x + 0.5, y + 0.5)
			local distance = (middle - position).Magnitude

			if distance < least and fits(middle) then
				nearest, least = middle, distance
			end
		end
	end

	return nearest
end

-- A body that only clips a corner is eased round it, unless it is already moving sideways.
local function advance(position: Vector, step: Vector, sideways: number): Vector
	if fits(position + step) then
		return position + step
	end

	if math.abs(sideways) < step.Magnitude / 2 then
		local across = Vector2.new(step.Y, step.X)
		for _, nudge in { across, -across } do
			if fits(position + step + nudge.Unit * 0.4) and fits(position + nudge) then
				return position + nudge
			end
		end
	end

	return position
end

function grid.slide(position: Vector, step: Vector): Vector
	return advance(advance(position, Vector2.new(step.X, 0), step.Y), Vector2.new(0, step.Y), step.X)
end

return grid
