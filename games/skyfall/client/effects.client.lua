--!strict
-- Gusts, confetti and the spin of gems.

local events = require("../events")
local model = require("./model")
local places = require("../places")
local rules = require("../rules")
local ui = require("@std/ui")

local GUST_SECONDS = 0.45
local CONFETTI_RATE = 6
local GEM_SPIN = 120

events.Blown.OnClientEvent:Connect(function(position: Vector): ()
	local ring = ui.Part({
		Parent = World,
		Mesh = "assets/meshes/ring.glb",
		Position = position,
		Size = Vector3.new(1, 0.2, 1),
		CanCollide = false,
	})

	Tween.TweenProperty(ring, "Size", Vector3.new(5.2, 0.2, 5.2), GUST_SECONDS):SetTrans("Sine"):SetEase("Out")
	Tween.TweenProperty(ring, "Transparency", 1, GUST_SECONDS):SetTrans("Sine"):SetEase("Out")
	task.delay(GUST_SECONDS, ring.Destroy, ring)
end)

local overPodium = Instance.new("Group", World)
overPodium.Position = places.GALLERY + Vector3.new(0, 8, 0.5)

for _, color in rules.COLORS do
	local confetti = Instance.new("ParticleEmitter", overPodium)
	confetti.Color, confetti.ResampleMode, confetti.ParticleSize = color.tint, "Pixelated", 0.15
	confetti.EmitSize, confetti.EmitDirection, confetti.Spread = Vector3.new(11, 0, 5), -Vector3.yAxis, 15
	confetti.Speed, confetti.Lifetime, confetti.Spin, confetti.Variation = 2.6, 4, 240, 0.3

	ui.watch(model.stage, function(stage: string): ()
		confetti.Rate = if stage == "podium" then CONFETTI_RATE else 0
	end)
end

function Update(dt: number): ()
	for _, gem in Tags.Find("Gem") do
		gem:Rotate(Vector3.yAxis, GEM_SPIN * dt)
	end
end
