--!strict

local events = require("../../events")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local seats = require("../seats")
local ui = require("@std/ui")

local function Deeds(hero: Entity): Entity
	local attr = hero.attr
	return ui.Row({
		Align = "Center",
		Spacing = 14,
		parts.Label("Body", `P{attr.slot}`, { TextColor3 = look.CLOAKS[attr.slot] }),
		parts.Label("Body", `{attr.slain} slain, {attr.fed} embers fed`),
	})
end

return function(): Entity
	local isWon = model.map.attr.phase == "dawn"
	local deeds = {}
	for index, hero in Tags.Find("Hero") do
		deeds[index] = Deeds(hero)
	end

	local story = if isWon
		then "The Moth Queen is ash, and the fire still burns."
		else `The dark came in hour {model.map.attr.hour} of {rules.HOURS}.`

	return parts.Dialog(if isWon then "Dawn!" else "The fire is out", 580, {
		Name = "Ending",
		parts.Label("Caption", story),
		deeds,
		parts.Button("Play again", function(): ()
			events.Replay:FireServer()
		end),
		parts.Button("Leave", seats.leave),
	})
end
