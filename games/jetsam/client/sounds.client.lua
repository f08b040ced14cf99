--!strict
-- The music, and the sound of each thing that happens at the table.

local audio = require("./audio")
local events = require("../events")

local MOVES = { played = "play", lastCard = "play", drew = "draw" }
local CUES = {
	dealt = "deal",
	pinched = "crab",
	anchored = "anchor",
	turnedTide = "tide",
	pearl = "pearl",
	won = "fanfare",
}

Sound.Play("assets/shanty.ogg", { Loop = true, Bus = "Music", FadeIn = 2 })

events.Happened.Received:Connect(function(_seat: number, _name: string, what: string): ()
	if MOVES[what] then
		audio.playVaried(MOVES[what])
	elseif CUES[what] then
		audio.play(CUES[what])
	end
end)

events.Said.Received:Connect(function(): ()
	audio.playVaried("chat")
end)

events.Refused.Received:Connect(function(): ()
	audio.play("refuse")
end)

Input.NodeActivated:Connect(function(): ()
	audio.playVaried("click")
end)
