local bot = require("./bot")
local rig = require("./rig")

local POSITION = 'return World2D:FindFirstChild("Hero2", true).Position'

-- The host is the first hero, far from the action, and the guest is the second.
local function joinGuest()
	bot.enter()
	local guest = test.join({ Latency = 0.075, Loss = 0.02 })
	test.step(90)
	guest:click("Play")
	test.step(40)

	rig.quietFight()
	rig.place(1, 500, 200)
	rig.place(2, 200, 200)
	test.step(30)
	return guest
end

test.case("a guest moves at once, is never pulled back by running and dashing, and the host sees it", function()
	local guest = joinGuest()
	rig.place(2, 120, 228)
	test.server('World2D:FindFirstChild("Hero2", true).attr.fleet = 2')
	test.step(30)

	guest:keyDown("D")
	test.step(2)
	local last = guest:run(POSITION).X
	assert(last > 121, "the first steps waited for the server")

	for step = 1, 110 do
		if step % 50 == 1 then
			guest:key("Space")
		end
		test.step()
		local x = guest:run(POSITION).X
		assert(x > last, `pulled back from {last} to {x}`)
		last = x
	end

	guest:keyUp("D")
	test.step(60)
	test.near(bot.hero(2).Position, guest:run(POSITION), 0.2)
end)

test.case("a guest hits a fast foe where they see it, though it has left their reach", function()
	local guest = joinGuest()
	rig.dummy(60, 215, Vector2.new(200, 0))
	rig.waitFor(function()
		return guest:run('local foe = Tags.Find("Foe")[1] return foe and foe.DrawnPosition.X > 212')
	end)
	assert(test.server('return Tags.Find("Foe")[1].Position.X') > 240, "the foe is still in reach on the server")

	guest:key("J")
	assert(guest:run('return Tags.Find("Foe")[1].Flash') > 0, "the hit did not show at once")
	test.step(30)
	test.eq(rig.foeHealth(), 98)
end)

for _, dodges in { true, false } do
	local claim = if dodges then "dashes at the last moment that they see is unhurt" else "stands under a slam is hurt"

	test.case(`a guest who {claim}`, function()
		local guest = joinGuest()
		rig.spawn("brute", 175, 200)
		rig.waitFor(function()
			return guest:run('local foe = Tags.Find("Foe")[1] return foe and foe.attr.slam ~= nil')
		end)

		-- The wind-up takes 48 steps, so by now the blow has fallen on the server.
		test.step(45)
		test.eq(test.server('return Tags.Find("Foe")[1].IdleAnimation'), "strike")
		if dodges then
			guest:key("Space")
		end
		test.step(40)
		test.eq(bot.hero(2).attr.hearts, if dodges then 4 else 3)
	end)
end

test.case("a guest's sofa joins too, and all of it goes when the guest does", function()
	local guest = joinGuest()
	guest:run('require("../events").Join:FireServer(1)')
	test.step(30)
	test.eq({ #Tags.Find("Hero"), bot.hero(3).attr.owner }, { 3, bot.hero(2).attr.owner })

	guest:leave()
	test.step(30)
	test.eq(#Tags.Find("Hero"), 1)
end)

test.case("the server refuses swings that are another's, far away, malformed or too many", function()
	local guest = joinGuest()
	rig.dummy(220, 200)
	rig.place(1, 204, 200)

	guest:run([[
		local Swing, aim = require("../events").Swing, Vector2.xAxis
		local mine, theirs = World2D:FindFirstChild("Hero2", true), World2D:FindFirstChild("Hero1", true)
		Swing:FireServer(theirs, mine.Position, aim)
		Swing:FireServer(nil, mine.Position, aim)
		Swing:FireServer(mine, mine.Position, aim * 0.1)
	]])
	test.step(30)
	test.eq(rig.foeHealth(), 100)

	local BURST = [[
		for _ = 1, 20 do
			require("../events").Swing:FireServer(World2D:FindFirstChild("Hero2", true), Vector2.new(200, 200), Vector2.xAxis)
		end
	]]
	guest:run(BURST)
	test.step(40)
	test.eq(rig.foeHealth(), 98)

	rig.place(2, 400, 200)
	guest:run(BURST)
	test.step(40)
	test.eq(rig.foeHealth(), 98)
end)

test.case("a guest cannot pause the night or restart it", function()
	local guest = joinGuest()
	guest:key("Escape")
	guest:run('require("../events").Replay:FireServer()')
	test.step(30)
	test.eq({ test.server("return game.TimeScale"), bot.status().phase }, { 1, "fight" })
end)
