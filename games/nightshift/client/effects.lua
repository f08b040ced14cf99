--!strict
-- Flashes, tracers and bursts. Every light and part is made once, and used again.

local ballistics = require("../ballistics")
local hands = require("./hands")
local rules = require("../rules")

local TRACERS, TRACER_SECONDS = 16, 0.09

local effects = {}
local bursts = Instance.new("Effects", World)
local tracers: { Entity } = {}
local lastTracer = 0

local function newLight(color: string, range: number): Entity
	local light = Instance.new("PointLight", World)
	light.LightColor, light.Range, light.Intensity = color, range, 0
	return light
end

local muzzleLight, blastLight = newLight("#ffc47a", 9), newLight("#ff9a4a", 18)

-- A colour above 1 blooms.
bursts:WaitForChild("Fire").Color = Color3.new(1.4, 0.65, 0.2)

for index = 1, TRACERS do
	local tracer = Instance.new("Part", World)
	tracer.Color, tracer.Glow, tracer.Transparency = "#ffd9a0", 3, 1
	tracer.CanCollide, tracer.CanQuery, tracer.ShadowOff = false, false, true
	tracers[index] = tracer
end

local function flash(light: Entity, position: Vector, intensity: number, seconds: number): ()
	light.Position, light.Intensity = position, intensity
	Tween.TweenProperty(light, "Intensity", 0, seconds)
end

local function burst(name: string, position: Vector, count: number, direction: Vector?): ()
	local emitter = bursts:WaitForChild(name)
	bursts.Position, emitter.EmitDirection = position, direction or Vector3.yAxis
	emitter:Emit(count)
end

local function drawTracer(from: Vector, to: Vector): ()
	-- It starts a little way out, since so near the camera it would be as wide as the gun.
	local start = from:Lerp(to, math.min(0.5, 0.7 / (to - from).Magnitude))
	lastTracer = lastTracer % TRACERS + 1

	local tracer = tracers[lastTracer]
	tracer.Position, tracer.Size = (start + to) / 2, Vector3.new(0.012, 0.012, (to - start).Magnitude)
	tracer:LookAt(to)
	tracer.Transparency = 0.2
	Tween.TweenProperty(tracer, "Transparency", 1, TRACER_SECONDS)
end

function effects.shot(character: Entity, weapon: string, origin: Vector, direction: Vector): ()
	local muzzle = hands.muzzleOf(character)
	Sound.PlayAt(`assets/sounds/{weapon}.wav`, origin, 0.8)
	flash(muzzleLight, muzzle + direction * 0.5, 2.5, 0.08)

	-- The first-person gun is a miniature, and its flame must be too.
	bursts:WaitForChild("Flame").ParticleSize = math.min(0.4, (muzzle - World.Camera.Position).Magnitude * 0.2)
	burst("Flame", muzzle, 3, direction)

	for _, pellet in ballistics.trace(rules.WEAPONS[weapon], origin, direction) do
		drawTracer(muzzle, pellet.to)
		if pellet.normal then
			burst(
				if pellet.foe then "Slime" else "Sparks",
				pellet.to,
				if pellet.isHeadshot then 14 else 6,
				pellet.normal
			)
		end
	end
end

function effects.blast(position: Vector): ()
	flash(blastLight, position + Vector3.yAxis, 5, 0.5)
	burst("Smoke", position + Vector3.yAxis, 6)
	burst("Fire", position + Vector3.yAxis * 0.6, 24)
	burst("Sparks", position, 50)
end

return effects
