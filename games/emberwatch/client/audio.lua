--!strict

local model = require("./model")
local settings = require("./settings")
local ui = require("@std/ui")

-- Ten foes that die at once should not be ten times as loud.
local SHORTEST_GAP = 0.04
local STINGS: { [string]: string } = { fight = "bell", gifts = "revive", dawn = "dawn", dark = "dark" }

local audio = {}
local playedAt: { [string]: number } = {}
local music: PlayingSound? = nil

function audio.play(name: string, pitch: number?): ()
	if game.RealTime - (playedAt[name] or -math.huge) >= SHORTEST_GAP then
		playedAt[name] = game.RealTime
		Sound.Play(`assets/sounds/{name}.ogg`, { Pitch = pitch or 0.94 + 0.12 * math.random() })
	end
end

local tune = ui.computed(function(): string
	return if model.phase:get() == "fight" then "fight" else "camp"
end)

ui.watch(tune, function(name: string): ()
	if music then
		music:Stop(0.8)
	end
	music = Sound.Play(`assets/sounds/{name}.ogg`, { Loop = true, Bus = "Music", FadeIn = 1.2 })
end)

ui.watch(model.phase, function(phase: string): ()
	if STINGS[phase] then
		audio.play(STINGS[phase], 1)
	end
end)

local BUSES: { [string]: State<boolean> } = { Music = settings.music, Effects = settings.sounds }

for bus, setting in BUSES do
	ui.watch(setting, function(isOn: boolean): ()
		Sound.SetVolume(bus, if isOn then 0.8 else 0)
	end)
end

Input.NodeActivated:Connect(function(): ()
	audio.play("pickup", 0.6)
end)

return audio
