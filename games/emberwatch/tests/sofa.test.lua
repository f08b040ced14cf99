local bot = require("./bot")
local rig = require("./rig")

test.case("two pads and the keyboard each join with a press, and move only their own hero", function()
	bot.enter(2)
	test.key("Space")
	test.step(3)
	local third = bot.hero(3).Position

	test.pad(1)
	test.stick(1, 0)
	test.pad(2)
	test.stick(-1, 0)
	test.step(30)

	assert(bot.hero(1).Position.X > 350 and bot.hero(2).Position.X < 260, "each pad did not move its own hero")
	test.eq(bot.hero(3).Position, third)
end)

test.case("a fifth finds no room, until someone drops out", function()
	bot.enter(5)
	test.eq(#Tags.Find("Hero"), 4)

	test.key("PadStart")
	test.click(test.find("P2 drops out"))
	test.step(3)
	test.key("PadSouth")
	test.step(3)
	test.eq({ #Tags.Find("Hero"), bot.hero(2).attr.seat }, { 4, 5 })
end)

test.case("a friend raises a fallen hero for nothing, and the fire does it for a price", function()
	bot.enter(2)
	rig.quietFight()
	rig.fell(2)
	test.stick(-1, 0)
	test.step(20)
	test.stick(0, 0)
	test.near(bot.hero(2).Position, Vector2.new(290, 258))

	rig.place(1, 300, 258)
	test.step(80)
	assert(bot.hero(2).attr.hearts == 3 and bot.status().fuel > 65, "the friend did not raise them for nothing")

	rig.fell(1)
	rig.fell(2)
	test.step(190)
	assert(bot.hero(1).attr.hearts == 3 and bot.status().fuel < 52, "the fire did not raise them for a price")
end)

test.case("the night waits for a hero outside the ring, but not for ever", function()
	bot.enter(2)
	rig.place(1, 320, 230)
	test.step(300)
	test.eq(bot.status().phase, "camp")
	rig.waitForPhase("fight")
end)

test.case("two bots on two pads win an hour, and each takes a gift", function()
	bot.enter(2)
	bot.playUntilPhase("gifts")
	assert(bot.hero(1).attr.slain > 0 and bot.hero(2).attr.slain > 0, "one hero did all the fighting")

	bot.playUntilPhase("fight")
	for slot = 1, 2 do
		local levels = 0
		for _, gift in require("../gifts") do
			levels += bot.hero(slot).attr[gift.key] or 0
		end
		test.eq(levels, 1)
	end
end)
