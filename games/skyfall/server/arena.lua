--!strict
-- The honeycomb of tiles.

local rules = require("../rules")

local RINGS = 3
local RADIUS = 1.6
local WIDTH = RADIUS * math.sqrt(3)
local HEIGHT = 1.7
local DROP_DEPTH = 26
local RISE_SECONDS = 0.4
local MESH = "assets/meshes/tile.glb"

local arena = {}
local tiles: { Entity } = {}

local function paint(tile: Entity, color: number): ()
	tile.attr.color, tile.Color, tile.Cell = color, rules.COLORS[color].tint, color - 1
end

local function slide(tile: Entity, depth: number, seconds: number): RunningTween
	local goal = tile.attr.top - Vector3.new(0, HEIGHT / 2 + depth, 0)
	return Tween.TweenProperty(tile, "Position", goal, seconds)
end

function arena.build(): ()
	for row = -RINGS, RINGS do
		for column = math.max(-RINGS, -RINGS - row), math.min(RINGS, RINGS - row) do
			local tile = Instance.new("Part", World)
			tile.attr.top = Vector3.new((column + row / 2) * WIDTH, 0, row * RADIUS * 1.5)
			tile.Mesh, tile.Texture = MESH, "assets/tiles.png"
			tile.SheetSize = Vector2.new(#rules.COLORS, 1)
			tile.Position = tile.attr.top - Vector3.new(0, HEIGHT / 2, 0)
			tile.Size = Vector3.new(WIDTH * 0.98, HEIGHT, RADIUS * 2 * 0.98)
			paint(tile, (column + 2 * row) % #rules.COLORS + 1)
			Tags.Add(tile, "Tile")
			table.insert(tiles, tile)
		end
	end
end

-- Repaints every tile, and returns the tops of those in the safe colour and of the rest.
function arena.shuffle(safeColor: number, safeCount: number): ({ Vector }, { Vector })
	local safe, doomed = {}, {}
	for index = #tiles, 2, -1 do
		local other = math.random(index)
		tiles[index], tiles[other] = tiles[other], tiles[index]
	end

	for index, tile in tiles do
		local isSafe = index <= safeCount
		paint(tile, if isSafe then safeColor else (safeColor + index % (#rules.COLORS - 1)) % #rules.COLORS + 1)
		table.insert(if isSafe then safe else doomed, tile.attr.top)
	end
	return safe, doomed
end

function arena.dropAllBut(safeColor: number): ()
	for _, tile in tiles do
		tile.CanCollide = tile.attr.color == safeColor
		if not tile.CanCollide then
			slide(tile, DROP_DEPTH, 1.1 + math.random() * 0.6):SetTrans("Quad"):SetEase("In")
		end
	end
end

-- Waits until the tiles are back.
function arena.restore(): ()
	for _, tile in tiles do
		tile.CanCollide = true
		slide(tile, 0, RISE_SECONDS):SetTrans("Cubic"):SetEase("Out")
	end
	task.wait(RISE_SECONDS)
end

return arena
