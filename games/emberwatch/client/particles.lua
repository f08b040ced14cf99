--!strict
-- Bursts and rings. Each look has one emitter, which is moved to wherever it is needed.

local LOOKS: { [string]: Props } = {
	sparks = { Color = "#fff6c8", EndColor = "#ff6020", Speed = 170, Spread = 45, Lifetime = 0.28, ParticleSize = 2.5 },
	shadow = { Color = "#c0a8ff", EndColor = "#2c2050", Speed = 95, Spread = 110, Lifetime = 0.5, ParticleSize = 5 },
	flames = { Color = "#ffe070", EndColor = "#f0382c", Speed = 130, Lifetime = 0.5, ParticleSize = 4 },
	smoke = { Color = "#9c94b4", EndColor = "#3c3c58", Speed = 80, Lifetime = 0.8, ParticleSize = 5 },
	blood = { Color = "#ff4858", Speed = 130, Spread = 70, Lifetime = 0.4, ParticleSize = 3 },
	glitter = { Color = "#ffffff", EndColor = "#ffd04a", Speed = 70, Lifetime = 0.7, ParticleSize = 2.5 },
}
local RING_SECONDS = 0.25

local particles = {}
local emitters: { [string]: Entity } = {}

for name, look in LOOKS do
	local emitter = Instance.new("ParticleEmitter", World2D)
	emitter.ZIndex, emitter.Drag, emitter.Variation, emitter.EndParticleSize = 2, 5, 0.6, 0
	emitter.Acceleration = Vector2.new(0, -70)
	for property, value in look do
		(emitter :: any)[property] = value
	end
	emitters[name] = emitter
end

function particles.burst(name: string, count: number, at: Vector, way: Vector?): ()
	local emitter = emitters[name]
	emitter.Position = at
	emitter.EmitDirection = if way and way.Magnitude > 0 then way else -Vector2.yAxis
	emitter:Emit(count)
end

function particles.ring(at: Vector, radius: number, color: string): ()
	local ring = Instance.new("Sprite", World2D)
	ring.Image, ring.Position, ring.Color, ring.ZIndex = "assets/ring.png", at, color, 1
	ring.Size = Vector2.one * radius
	Tween.TweenProperty(ring, "Size", Vector2.one * radius * 2, RING_SECONDS / 3)
	Tween.TweenProperty(ring, "Transparency", 1, RING_SECONDS)
	task.delay(RING_SECONDS, function(): ()
		ring:Destroy()
	end)
end

return particles
