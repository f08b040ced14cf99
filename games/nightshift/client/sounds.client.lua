--!strict
-- The sounds that have no place in the world.

local events = require("../events")
local model = require("./model")
local settings = require("./settings")
local ui = require("@std/ui")

Sound.Play("assets/sounds/ambience.wav", { Loop = true, Volume = 0.5, FadeIn = 2 })

ui.watch(settings.volume, function(step: number): ()
	Sound.SetVolume("Master", step / settings.STEPS)
end)

ui.watch(model.phase, function(phase: string?): ()
	if phase == "wave" then
		Sound.Play("assets/sounds/wave.wav", { Volume = 0.6 })
	elseif phase == "rest" and model.wave:get() > 0 then
		Sound.Play("assets/sounds/cleared.wav", { Volume = 0.7 })
	elseif phase == "over" then
		Sound.Play("assets/sounds/wave.wav", { Pitch = 0.55 })
	end
end)

events.Struck.OnClientEvent:Connect(function(isHeadshot: boolean): ()
	Sound.Play("assets/sounds/hit.wav", { Pitch = if isHeadshot then 1.5 else 1, Volume = 0.7 })
end)

events.Hurt.OnClientEvent:Connect(function(): ()
	Sound.Play("assets/sounds/hurt.wav")
end)
