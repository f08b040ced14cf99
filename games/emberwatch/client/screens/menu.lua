--!strict

local events = require("../../events")
local model = require("../model")
local parts = require("../parts")
local seats = require("../seats")
local settings = require("../settings")
local ui = require("@std/ui")

local function Setting(name: string, state: State<boolean>): Entity
	return ui.Row({
		SizeModeX = "Grow",
		Align = "Center",
		parts.Label("Body", name, { SizeModeX = "Grow", TextXAlignment = "Left" }),
		ui.Toggle({ Name = name, On = state, Size = Vector2.new(64, 34) }),
	})
end

-- On a shared sofa, one person can go to bed while the rest play on.
local function DropOuts(): { Entity }
	local buttons = {}
	for _, hero in model.heroes:get() do
		if model.isMine(hero) then
			local seat = hero.attr.seat
			local function dropOut(): ()
				events.Leave:FireServer(seat)
				parts.closeDialog()
			end
			table.insert(buttons, parts.Button(`P{hero.attr.slot} drops out`, dropOut))
		end
	end
	return buttons
end

return function(): Entity
	local isPlaying = model.isPlaying:get()
	return parts.Dialog(if isPlaying then "Menu" else "Settings", 440, {
		parts.Button(if isPlaying then "Resume" else "Back", parts.closeDialog),
		Setting("Music", settings.music),
		Setting("Sounds", settings.sounds),
		Setting("Screen shake", settings.shakes),
		seats.count() > 1 and DropOuts(),
		isPlaying and parts.Button("Leave", seats.leave),
	}, parts.closeDialog)
end
