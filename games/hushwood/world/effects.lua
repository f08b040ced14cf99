--!strict
-- Short animations that remove themselves.

local animation = require("@std/animation")
local sheets = require("./sheets")
local stage = require("./stage")

local CHEST_HEIGHT = Vector2.new(0, -0.35)

local effects = {}

local function playOnce(node: Entity, clip: Clip): ()
	animation.play(animation.sequence({
		clip,
		animation.call(function(): ()
			node:Destroy()
		end),
	}))
end

local function flourish(firstCell: number, fps: number, position: Vector): Entity
	local node = stage.decal(stage.layers.figures, sheets.effects, firstCell, position + CHEST_HEIGHT)
	node.ZIndex = 1000
	playOnce(node, animation.sprite(node, { From = firstCell, To = firstCell + 3, Fps = fps }))

	return node
end

function effects.slash(position: Vector, facing: Vector): ()
	flourish(0, 24, position).Rotation = math.deg(math.atan2(facing.Y, facing.X))
end

function effects.puff(position: Vector): ()
	flourish(4, 14, position)
end

-- Raises an item's picture over someone's head.
function effects.showOff(cell: number, position: Vector): ()
	local node = stage.decal(stage.layers.figures, sheets.items, cell, position - Vector2.new(0, 1))
	local top = node.Offset - Vector2.new(0, 36)

	node.ZIndex = 1000
	playOnce(node, animation.track(node, "Offset", { { 0, node.Offset }, { 0.4, top, "Back", "Out" }, { 1.6, top } }))
end

return effects
