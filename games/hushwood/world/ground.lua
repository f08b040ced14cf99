--!strict
-- Draws the floor. Paths, rock and water lie on a second grid, half a tile off, whose cells are picked by the
-- four tiles that meet under each; so sixteen pictures give every edge and corner.

local grid = require("./grid")
local sheets = require("./sheets")
local stage = require("./stage")
local ui = require("@std/ui")

local FIRST_CELLS = { path = 0, rock = 16, water = 32 }
local SURFACES = { "path", "water", "rock" }
local SHAPES = 16

local ground = {}
local waves: { [Entity]: number } = {}
local wavePhase = 0

local function shapeAt(x: number, y: number, surface: string): number
	local shape = 0
	for corner = 0, 3 do
		if grid.entryAt(x - 1 + corner % 2, y - 1 + corner // 2).surface == surface then
			shape += 2 ^ corner
		end
	end

	return shape
end

local function drawCorner(x: number, y: number): ()
	for _, surface in SURFACES do
		local shape = shapeAt(x, y, surface)
		if shape == 0 then
			continue
		end

		local cell = FIRST_CELLS[surface] + shape
		local tile = stage.decal(stage.layers.ground, sheets.tiles, cell, Vector2.new(x, y))
		if surface == "water" then
			waves[tile] = cell
		end
	end
end

function ground.draw(isUnderground: boolean): ()
	waves = {}

	-- One node for the whole floor, since each node in view is painted again whenever the camera moves.
	ui.ImageLabel({
		ui.anchor("Fill"),
		Parent = stage.layers.ground,
		Image = if isUnderground then "assets/gravel.png" else "assets/grass.png",
		ScaleType = "Tile",
		TexelSize = stage.TEXEL,
		ResampleMode = "Pixelated",
	})

	for y = 0, grid.height do
		for x = 0, grid.width do
			drawCorner(x, y)
		end
	end
end

function ground.ripple(): ()
	local phase = game.Time // 0.6 % 2
	if phase == wavePhase then
		return
	end

	wavePhase = phase
	for tile, cell in waves do
		tile.Cell = cell + phase * SHAPES
	end
end

return ground
