local bot = require("./bot")
local rig = require("./rig")

local me = Players.LocalPlayer
local BAD_LINK = { Latency = 0.075, Loss = 0.02 }
local AIM = [[require("./bot").lookAt(Tags.Find("Foe")[1].DrawnPosition)]]

local function knockDown(player)
	test.server(
		[[local character = Players.Get(...).Character
		require("../server/guards").hurt(character, 1000, character)]],
		player.UserId
	)
	test.step(3)
end

test.case("a guest on a bad link hits a running foe where they see it", function()
	rig.enterQuietly()
	rig.place(me, -12, 0)
	local guest = rig.join(BAD_LINK)

	-- It crosses the guest's view, by more than its own width while a shot is on its way.
	test.server([[
		local foe = Instance.new("Character", World)
		foe.Position, foe.MoveDirection = Vector3.new(9, 0.92, -1.2), -Vector3.xAxis
		foe.MaxHealth, foe.Health, foe.WalkSpeed = 7000, 7000, 5
		Tags.Add(foe, "Foe")
	]])
	test.step(30)

	for _ = 1, 6 do
		guest:run(AIM)
		guest:key("MouseLeft")
		test.step(16)
	end
	test.step(40)
	test.eq(Tags.Find("Foe")[1].Health, 7000 - 6 * 26)
end)

test.case("a guest on a bad link loses no shot of a magazine fired on the move", function()
	rig.enterQuietly()
	local guest, friend = rig.join(BAD_LINK)
	rig.give(friend, { rifle = 1 })
	local foe = rig.foe("brute", 0, -6, 0, 10)
	test.step(50)

	guest:run(AIM)
	guest:keyDown("MouseLeft")
	for step = 0, 200 do
		if step % 30 == 0 then
			guest:stick(if step % 60 == 0 then 1 else -1, 0)
		end
		guest:run(AIM)
		test.step()
	end
	test.step(20)
	test.eq(foe.Health, 6500 - 30 * 28)
end)

test.case("a friend who stands by helps a guard up, and the shift ends when both are down", function()
	rig.enterQuietly()
	local guest, friend = rig.join()
	rig.place(friend, 8, 2)
	knockDown(me)
	test.key("MouseLeft")
	test.step(200)
	test.eq({ me.attr.isDown, test.find("Ammunition").Text }, { true, "12 / 12" })
	test.eq(me.Character:ActiveAnimation(), "Down")

	rig.place(friend, 1, 2)
	test.step(155)
	test.eq(me.attr.isDown, false)

	knockDown(me)
	knockDown(friend)
	test.eq(bot.status().phase, "over")

	guest:leave()
	test.step(100)
	bot.press("Play again")
	test.eq({ bot.status().phase, me.attr.isDown }, { "rest", false })
end)
