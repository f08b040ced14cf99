--!strict
-- Between hours, three gifts are on offer. Each hero takes one by standing on its altar.

local arena = require("./arena")
local geometry = require("../geometry")
local gifts = require("../gifts")
local heroes = require("./heroes")
local rules = require("../rules")

local CHOOSE_SECONDS = 0.9

local altars = {}

function altars.offer(): ()
	local left = {}
	for index in gifts do
		left[index] = index
	end

	for _, altar in Tags.Find("Altar") do
		altar.attr.gift = table.remove(left, math.random(#left))
	end
	for _, hero in heroes.all do
		-- A hero who ends the fight on an altar has longer, to read it and step off.
		hero.sprite.attr.mayChoose, hero.sprite.attr.progress = true, -2
	end
end

function altars.withdraw(): ()
	for _, hero in heroes.all do
		hero.sprite.attr.mayChoose, hero.sprite.attr.progress = false, 0
	end
end

local function choose(hero: heroes.Hero, dt: number): ()
	local sprite, attr = hero.sprite, hero.sprite.attr
	local altar = geometry.nearest(Tags.Find("Altar"), sprite.Position, rules.ALTAR_RADIUS)
	attr.progress = if altar then attr.progress + dt / CHOOSE_SECONDS else 0

	if altar and attr.progress >= 1 then
		local key = gifts[altar.attr.gift].key
		attr[key], attr.mayChoose, attr.progress = rules.level(sprite, key) + 1, false, 0
		heroes.heal(hero, math.huge)
		arena.show("revive", sprite.Position, nil, sprite)
	end
end

-- Returns how many heroes have yet to choose.
function altars.update(dt: number): number
	local waiting = 0
	for _, hero in heroes.all do
		if hero.sprite.attr.mayChoose then
			choose(hero, dt)
			waiting += 1
		end
	end
	return waiting
end

return altars
