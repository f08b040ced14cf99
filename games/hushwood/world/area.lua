--!strict
-- The map that is on the stage: its scenery, its bushes and its ways out.

local audio = require("../audio")
local effects = require("./effects")
local grid = require("./grid")
local ground = require("./ground")
local legend = require("./legend")
local lighting = require("./lighting")
local maps = require("../maps")
local sheets = require("./sheets")
local stage = require("./stage")

export type Den = { creature: string, position: Vector }

local MIDDLE, FOOT = Vector2.new(0.5, 0.5), Vector2.new(0.5, 0.75)

local area = { map = maps.village, dens = {} :: { Den } }
local bushes: { [Vector]: Entity } = {}

local function furnish(tile: Vector, entry: legend.Entry): ()
	if entry.creature then
		table.insert(area.dens, { creature = entry.creature, position = tile + MIDDLE })
	end
	if entry.glow then
		lighting.glow(tile + FOOT - Vector2.new(0, entry.glow.height), entry.glow.color, 4)
	end
	if not (entry.sheet and entry.cells) then
		return
	end

	local cell = entry.cells[1 + grid.scatter(tile.X, tile.Y, #entry.cells)]
	local sprite = stage.figure(entry.sheet, cell, tile + FOOT)

	if entry.isFlat then
		sprite.Parent = stage.layers.ground
	elseif entry.isBush then
		bushes[tile] = sprite
	end
end

local function raise(building: maps.Building): ()
	stage.figure(sheets.buildings, building.cell, building.foot - Vector2.new(0, 0.25))

	if building.isLit then
		lighting.glow(building.foot + Vector2.new(-1.1, -1.05), "#ffa040", 2.4)
		lighting.glow(building.foot + Vector2.new(1.1, -1.05), "#ffa040", 2.4)
	end
end

function area.load(map: maps.Map): ()
	local size = Vector2.new(#map.rows[1], #map.rows)
	area.map, area.dens, bushes = map, {}, {}

	stage.reset(size)
	grid.load(map.rows)
	ground.draw(map.isUnderground == true)
	lighting.load(map.isUnderground == true, size)
	audio.playMusic(map.music)

	for y = 0, grid.height - 1 do
		for x = 0, grid.width - 1 do
			furnish(Vector2.new(x, y), grid.entryAt(x, y))
		end
	end
	for _, building in map.buildings do
		raise(building)
	end
end

-- Returns where each one stood.
function area.cutBushes(centre: Vector): { Vector }
	local cut = {}

	for tile, sprite in bushes do
		if (tile + MIDDLE - centre).Magnitude < 0.95 then
			sprite:Destroy()
			bushes[tile] = nil
			grid.setSolid(tile, false)
			effects.puff(tile + FOOT)
			audio.play("pop")
			table.insert(cut, tile + MIDDLE)
		end
	end

	return cut
end

function area.exitAt(position: Vector): maps.Exit?
	for _, exit in area.map.exits do
		local min, max = exit.tiles.Min, exit.tiles.Max
		if position.X >= min.X and position.X < max.X and position.Y >= min.Y and position.Y < max.Y then
			return exit
		end
	end

	return nil
end

area.update = ground.ripple

return area
