--!strict
-- What the server has said, and where this client is, as states.

local rules = require("../rules")
local ui = require("@std/ui")

local map = World2D:WaitForChild("Glade")

local model = {
	map = map,
	hearth = map:WaitForChild("Hearth"),
	phase = ui.attribute(map, "phase"),
	hour = ui.attribute(map, "hour"),
	fuel = ui.attribute(map, "fuel"),
	isOver = ui.attribute(map, "isOver"),
	heroes = ui.state({} :: { Entity }),
	isAnyoneDown = ui.state(false),
	bossHealth = ui.state(0),
	device = ui.state("Keyboard"),
	isPlaying = ui.state(false),
	dialog = ui.state(nil :: string?),
}

function model.isMine(hero: Entity?): boolean
	return hero ~= nil and hero.attr.owner == Players.LocalPlayer.UserId
end

local function isSameList(a: { Entity }, b: { Entity }): boolean
	for index, item in a do
		if b[index] ~= item then
			return false
		end
	end
	return #a == #b
end

function model.poll(): ()
	local heroes = Tags.Find("Hero")
	table.sort(heroes, function(a: Entity, b: Entity): boolean
		return a.attr.slot < b.attr.slot
	end)
	if not isSameList(heroes, model.heroes:get()) then
		model.heroes:set(heroes)
	end

	local isAnyoneDown = false
	for _, hero in heroes do
		isAnyoneDown = isAnyoneDown or not rules.isStanding(hero)
	end
	model.isAnyoneDown:set(isAnyoneDown)

	local boss = Tags.Find("Boss")[1]
	model.bossHealth:set(if boss then boss.attr.health / boss.attr.maxHealth else 0)
	model.device:set(if Input.IsTouch then "Touch" elseif Input.Device == "Gamepad" then "Pad" else "Keyboard")
end

return model
