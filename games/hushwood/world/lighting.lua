--!strict
-- The dusk that lasts until the bell rings, the dark of the cave, and what shines in them.

local progress = require("../rules/progress")
local stage = require("./stage")

local FIREFLIES_A_SECOND = 10
-- In texels. It covers any map from any corner.
local VEIL_SIZE = 2048

local lighting = {}

-- One swarm serves every map, since particles outlive an emitter that is destroyed.
local fireflies = Instance.new("ParticleEmitter", World2D)
fireflies.Shader, fireflies.ZIndex = "shaders/firefly.wgsl", 1
fireflies.ParticleSize, fireflies.EndTransparency = 11, 1
fireflies.Lifetime, fireflies.Speed, fireflies.Spread, fireflies.Variation = 4, 5, 60, 0.4

function lighting.glow(position: Vector, color: string, tiles: number): Entity
	return stage.add("Sprite", stage.layers.lights, {
		Image = "assets/glow.png",
		BlendMode = "Add",
		Color = color,
		Transparency = 0.5,
		Size = Vector2.one * tiles * stage.TILE,
		Position = position * stage.TILE,
	})
end

function lighting.load(isUnderground: boolean, size: Vector): ()
	local veil, isDusk = stage.layers.veil, not isUnderground and not progress.has("bellRung")

	stage.layers.lights.Visible = isUnderground or isDusk
	fireflies.Visible, fireflies.Rate = isDusk, FIREFLIES_A_SECOND
	fireflies.Position, fireflies.EmitSize = size * stage.TILE / 2, size * stage.TILE

	if isUnderground then
		veil.Size, veil.Shader = Vector2.one * VEIL_SIZE, "shaders/lantern.wgsl"
		veil.attr.tiles = VEIL_SIZE / stage.TILE
	elseif isDusk then
		veil.Size, veil.Color = Vector2.one * VEIL_SIZE, "#b8aee6"
	end
end

function lighting.carryLantern(position: Vector): ()
	stage.layers.veil.Position = position * stage.TILE
end

function lighting.dawn(seconds: number): ()
	fireflies.Rate = 0
	Tween.TweenProperty(stage.layers.veil, "Transparency", 1, seconds)
	for _, light in stage.layers.lights:GetChildren() do
		Tween.TweenProperty(light, "Transparency", 1, seconds)
	end
end

return lighting
