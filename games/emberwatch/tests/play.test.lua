local bot = require("./bot")
local rig = require("./rig")

local function enterByMouse()
	test.click(test.find("Play"))
	test.step(60)
end

test.case("a bot wins the first hour, takes a gift, and the second begins", function()
	bot.enter()
	bot.playUntilPhase("gifts")
	assert(bot.hero().attr.slain >= 10 and bot.hero().attr.mayChoose, "the hour was not won by fighting")

	local altar = World2D:FindFirstChild("Altar1", true)
	local key = require("../gifts")[altar.attr.gift].key
	rig.place(1, altar.Position.X, altar.Position.Y)
	rig.waitForPhase("fight")
	test.eq({ bot.hero().attr[key], test.find("Hour").Text }, { 1, "Hour 2 of 6" })
end)

test.case("a well-gifted bot slays the boss, sees the dawn, and plays again from nothing", function()
	bot.enter()
	bot.skipTo(6)
	test.server([[
		local attr = Tags.Find("Hero")[1].attr
		attr.keen, attr.quick, attr.flare, attr.burst, attr.sentry, attr.comet = 3, 1, 1, 1, 1, 1
	]])
	bot.playToEnding()
	test.eq(bot.status().phase, "dawn")

	bot.press("Play again")
	test.eq({ bot.status().phase, bot.hero().attr.slain, bot.hero().attr.keen }, { "camp", 0 })
	test.eq(test.find("Ending"), nil)
end)

test.case("glooms put out a fire that nobody guards", function()
	bot.enter()
	rig.quietFight()
	for x = 280, 360, 20 do
		rig.spawn("gloom", x, 160)
	end
	rig.waitForPhase("dark")
	test.step(160)

	bot.press("Leave")
	assert(test.find("TitleScreen"), "the title screen did not come back")
	test.eq({ bot.status().phase, #Tags.Find("Hero"), #Tags.Find("Foe") }, { "camp", 0, 0 })
end)

test.case("holding W from the start begins the night, and Escape pauses it", function()
	enterByMouse()
	test.keyDown("W")
	rig.waitForPhase("fight")
	test.keyUp("W")

	for _, key in { "J", "Space", "Escape" } do
		test.key(key)
	end
	test.step(3)
	local fuel = bot.status().fuel
	test.step(180)
	test.eq(bot.status().fuel, fuel)

	test.click(test.find("Resume"))
	test.step(180)
	assert(bot.status().fuel < fuel, "the fire did not burn on")
end)

test.case("a click swings towards the pointer, and not behind", function()
	enterByMouse()
	rig.quietFight()
	rig.dummy(344, 262)

	for _, swing in { { x = 280, health = 100 }, { x = 360, health = 98 } } do
		local point = World2D.Camera:ToWindow(Vector2.new(swing.x, 262))
		test.click(point.X, point.Y)
		test.step(30)
		test.eq(rig.foeHealth(), swing.health)
	end
end)

test.case("an ember is carried to the fire, and feeds it", function()
	enterByMouse()
	test.server('require("../server/embers").drop(Vector2.new(320, 270), 4)')
	test.step(40)
	test.eq({ bot.hero().attr.embers, bot.status().fuel }, { 4, 70 })

	rig.place(1, 320, 230)
	test.step(30)
	test.eq({ bot.hero().attr.embers, bot.status().fuel }, { 0, 80 })
end)

test.case("the pond and the thicket stop a hero, even in a dash", function()
	enterByMouse()
	test.keyDown("S")

	-- The pond's north shore is at y = 248, and the thicket begins at 312. A hero's radius is 5.
	for x, shore in { [472] = 248, [320] = 312 } do
		rig.place(1, x, shore - 30)
		test.key("Space")
		test.step(50)
		test.near(bot.hero().Position.Y, shore - 5, 0.1)
	end
end)

test.case("fingers move, swing and dash, all at once", function()
	local function touch(name, finger, offset)
		local node = test.find(name)
		local point = node.AbsolutePosition + node.AbsoluteSize / 2 + (offset or Vector2.zero)
		test.touchDown(point.X, point.Y, finger)
	end

	touch("Play", 1)
	test.touchUp(1)
	test.step(10)
	rig.quietFight()
	rig.dummy(296, 262)

	touch("TouchStick", 1, Vector2.new(-90, 0))
	touch("Swing", 2)
	test.step(10)
	test.eq(rig.foeHealth(), 98)

	local before = bot.hero().Position.X
	assert(before < 315, "the stick did not move the hero")
	touch("Dash", 3)
	test.step(12)
	assert(bot.hero().Position.X < before - 40, "the hero did not dash")
end)

test.case("the online dialog says why it cannot host or join", function()
	test.click(test.find("Online"))
	test.click(test.find("Join"))
	test.eq(test.find("Status").Text, "Type the host's address first.")
	test.click(test.find("Host a night"))
	test.eq(test.find("Status").Text, "The port could not be opened.")
end)
