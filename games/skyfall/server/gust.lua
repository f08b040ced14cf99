--!strict
-- The one way to meddle with others: a puff of wind that throws back all who are near.

local effects = require("./effects")
local events = require("../events")
local rules = require("../rules")
local status = require("./status")

-- From the blower's centre to another's side.
local REACH = 2.25
local PUSH, LIFT = 4.5, 4

local gust = {}

function gust.targetsOf(character: Entity): { Entity }
	local targets = {}
	local _, near = Physics.OverlapSphere(character.Position, REACH, { Ignore = character })
	for _, other in near do
		if Tags.Has(other, "Standing") then
			table.insert(targets, other)
		end
	end
	return targets
end

function gust.blow(character: Entity): ()
	local isInPlay = Tags.Has(character, "Standing") and (status.phase == "call" or status.phase == "drop")
	if not isInPlay or game.Time < (character.attr.gustReadyAt or 0) then
		return
	end

	character.attr.gustReadyAt = game.Time + rules.GUST_COOLDOWN
	effects.sound("gust", character.Position)
	events.Blown:FireAllClients(character.Position)
	for _, target in gust.targetsOf(character) do
		local away = (target.Position - character.Position) * Vector3.new(1, 0, 1)
		target:ApplyImpulse(away.Unit * PUSH + Vector3.new(0, LIFT, 0))
	end
end

return gust
