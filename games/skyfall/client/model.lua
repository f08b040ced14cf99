--!strict
-- What the server has said, as states.

local rules = require("../rules")
local standings = require("../standings")
local ui = require("@std/ui")

local me = Players.LocalPlayer
local status = World:WaitForChild("Status")

local model = {
	stage = ui.attribute(me, "stage"),
	wins = ui.attribute(me, "wins"),
	phase = ui.attribute(status, "phase"),
	round = ui.attribute(status, "round"),
	color = ui.attribute(status, "color"),
	survivors = ui.attribute(status, "survivors"),
	winner = ui.attribute(status, "winner"),
	ranked = ui.state({} :: { Entity }),
	isOut = ui.state(false),
	secondsLeft = ui.state(0),
	shareLeft = ui.state(0),
	gustCharge = ui.state(1),
}

local function isSameOrder(a: { Entity }, b: { Entity }): boolean
	for index, character in a do
		if b[index] ~= character then
			return false
		end
	end
	return #a == #b
end

-- For what no signal announces: clocks, tags, and the attributes of a character that may be replaced.
function model.poll(): ()
	local ranked = standings(Tags.Find("Contestant"))
	if not isSameOrder(ranked, model.ranked:get()) then
		model.ranked:set(ranked)
	end

	local left = math.max(0, (status.attr.endsAt or 0) - game.ServerTime)
	model.secondsLeft:set(math.ceil(left))
	model.shareLeft:set(left / (status.attr.seconds or 1))

	local character = me.Character
	if character then
		model.isOut:set(character.attr.isOut == true)
		local gustWait = math.max(0, (character.attr.gustReadyAt or 0) - game.ServerTime)
		model.gustCharge:set(1 - gustWait / rules.GUST_COOLDOWN)
	end
end

return model
