--!strict

local model = require("./model")
local ui = require("@std/ui")

local music: PlayingSound? = nil

local function play(name: string, options: { [string]: any }?): PlayingSound
	return Sound.Play(`assets/sounds/{name}.ogg`, options)
end

local tune = ui.computed(function(): string
	return if model.stage:get() == "match" then "scramble" else "breeze"
end)

ui.watch(tune, function(name: string): ()
	if music then
		music:Stop(0.6)
	end
	music = play(name, { Loop = true, Bus = "Music", FadeIn = 0.6 })
end)

ui.watch(model.stage, function(stage: string): ()
	if stage == "podium" then
		play("fanfare")
	end
end)

-- Each colour has its own pitch.
ui.watch(model.color, function(color: number): ()
	if model.stage:get() == "match" then
		play("call", { Pitch = 0.8 + color * 0.1 })
	end
end)

ui.watch(model.secondsLeft, function(seconds: number): ()
	if seconds > 0 and model.stage:get() == "match" and model.phase:get() == "countdown" then
		play("click", { Pitch = 0.7 })
	end
end)

Input.NodeActivated:Connect(function(): ()
	play("click")
end)
