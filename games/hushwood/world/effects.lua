--!strict
-- Short animations that remove themselves.

local animation = require("@std/animation")
local sheets = require("./sheets")
local stage = require("./stage")

local CHEST_HEIGHT = Vector2.new(0, -0.35)

local effects = {}

local function playOnce(sprite: Entity, clip: Clip): ()
	animation.play(animation.sequence({
		clip,
		animation.call(function(): ()
			sprite:Destroy()
		end),
	}))
end

local function overlay(sheet: sheets.Sheet, cell: number, position: Vector): Entity
	local sprite = stage.figure(sheet, cell, position)
	sprite.AnchorPoint, sprite.ZIndex = Vector2.new(0.5, 0.5), 2

	return sprite
end

local function flourish(firstCell: number, fps: number, position: Vector): Entity
	local sprite = overlay(sheets.effects, firstCell, position + CHEST_HEIGHT)
	playOnce(sprite, animation.sprite(sprite, { From = firstCell, To = firstCell + 3, Fps = fps }))

	return sprite
end

function effects.slash(position: Vector, facing: Vector): ()
	flourish(0, 24, position).Rotation = math.deg(math.atan2(facing.Y, facing.X))
end

function effects.puff(position: Vector): ()
	flourish(4, 14, position)
end

-- Raises an item's picture over someone's head.
function effects.showOff(cell: number, position: Vector): ()
	local sprite = overlay(sheets.items, cell, position - Vector2.new(0, 1))
	local start, top = sprite.Position, sprite.Position - Vector2.new(0, 12)

	playOnce(sprite, animation.track(sprite, "Position", { { 0, start }, { 0.4, top, "Back", "Out" }, { 1.6, top } }))
end

return effects
