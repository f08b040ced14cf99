--!strict
-- The sounds and sparks of a match, which every client plays.

-- A camera that is held still does the hearing, and in a match it is some 20 m from the arena.
local VOLUME = 3.5

local effects = {}

function effects.sound(name: string, position: Vector): ()
	Sound.PlayAt(`assets/sounds/{name}.ogg`, position, VOLUME)
end

-- Returns a function that throws sparks of that colour from a point.
local function sparks(color: string): (position: Vector) -> ()
	local holder = Instance.new("Group", World)
	local emitter = Instance.new("ParticleEmitter", holder)
	emitter.Color, emitter.ResampleMode, emitter.Spin = color, "Pixelated", 360
	emitter.Speed, emitter.Spread, emitter.Drag, emitter.Lifetime = 7, 75, 3, 0.6
	emitter.ParticleSize, emitter.EndParticleSize, emitter.Variation = 0.4, 0.04, 0.3

	return function(position: Vector): ()
		holder.Position = position
		emitter:Emit(16)
	end
end

effects.gemSparks = sparks("#8ffcff")
effects.winSparks = sparks("#ffd23f")

return effects
