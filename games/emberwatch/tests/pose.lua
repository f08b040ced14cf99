-- Plays up to the picture for the README: four on a sofa, as the Moth Queen scatters her orbs.

local bot = require("./bot")
local rig = require("./rig")

local PLACES = { { 362, 176 }, { 268, 222 }, { 250, 160 }, { 388, 238 } }
local FOES = {
	{ "gloom", 238, 226 },
	{ "gloom", 190, 236 },
	{ "gloom", 326, 280 },
	{ "gloom", 226, 246 },
	{ "gloom", 204, 214 },
	{ "gloom", 300, 290 },
	{ "brute", 416, 244 },
	{ "hound", 196, 164 },
	{ "wisp", 290, 112 },
}

return function()
	bot.enter(4)
	rig.quietFight()
	test.server([[
		local arena = require("../server/arena")
		arena.status.hour = 6
		for index, hero in Tags.Find("Hero") do
			hero.attr.embers, hero.attr.keen, hero.attr.hearts = index % 3 * 2, 1, 4 - index % 3
			for gift = 1, 3 do
				hero.attr[require("../gifts")[(index * 2 + gift * 4) % 5 + 5].key] = 1
			end
		end

		for _, hero in require("../server/heroes").all do
			hero.safeUntil = math.huge
		end

		local moth = table.clone(require("../server/moth"))
		moth.behave = function(sprite)
			sprite.IdleAnimation = "windup"
			coroutine.yield()
		end
		local boss = require("../server/foes").spawn(moth, Vector2.new(404, 150))
		boss.attr.health, boss.ZIndex = 200, 1
		Tags.Add(boss, "Boss")
	]])
	for slot, place in PLACES do
		rig.place(slot, unpack(place))
	end
	test.step(90)

	test.server([[
		for index = 1, 14 do
			local way = require("../geometry").fromAngle(index / 14 * 2 * math.pi)
			require("../server/shots").orb(Vector2.new(404, 150) + way * 36, way)
		end
	]])
	for _, foe in FOES do
		rig.spawn(unpack(foe))
	end
	test.step(14)

	for _, pad in { 2, 3 } do
		test.pad(pad)
		test.key("PadWest")
	end
	test.step(2)
end
