local bot = require("./bot")

local me = Players.LocalPlayer

test.case("a pad plays from the title to the podium and back, and the win is saved", function()
	bot.startMatch()
	test.eq(#test.find("Leaderboard"):GetChildren(), 5)

	-- One wave a round keeps the case short, and a head start makes the winner certain.
	test.server([[
		local rules = require("../rules")
		rules.WAVES = { { seconds = 2, safeTiles = 12 } }
		Players.All()[1].Character.attr.score = 100
	]])
	bot.playUntilPhase("podium")
	assert(test.find("Ending"), "there is no ending")
	assert(me.Character.attr.gems > 0 and me.Character.attr.score > 100, "nothing was scored")
	test.eq({ bot.status().round, me.Character:FindFirstChild("Hat").Mesh }, { 3, "assets/meshes/crown.glb" })
	test.eq(test.server("return Store.Get(`wins/{...}`)", me.UserId), 1)

	bot.press("Leave")
	assert(test.find("TitleScreen"), "there is no title screen")
	test.eq({ bot.status().phase, test.find("Champion1"):GetChildren()[2].Text }, { "idle", me.Name })
end)

test.case("West throws a neighbour back and must then recharge, and South jumps", function()
	bot.startMatch()
	bot.playUntilPhase("call")
	test.server([[
		require("../server/rivals").rest()
		Players.All()[1].Character.Position = Vector3.new(0, 0.95, 0)
		World:FindFirstChild("Pip").Position = Vector3.new(1, 0.95, 0)
	]])
	test.step(5)
	test.key("PadWest")
	test.step(45)
	assert(test.find("Pip").Position.X > 2.5, `Pip is at {test.find("Pip").Position}`)

	local readyAt = me.Character.attr.gustReadyAt
	test.key("PadWest")
	test.step(3)
	test.eq(me.Character.attr.gustReadyAt, readyAt)

	-- The board had the focus, and must not have kept South for itself.
	test.keyDown("PadSouth")
	test.step(12)
	assert(me.Character.Position.Y > 1.5, "South did not jump")
end)

test.case("leaving in the middle of a drop ends the match, and the next has a whole floor", function()
	test.server([[require("../rules").WAVES[1].seconds = 0.1]])
	bot.startMatch()
	bot.waitForPhase("drop")
	test.step(30)
	test.key("PadSelect")
	bot.press("Leave")
	test.eq(bot.status().phase, "idle")

	bot.startMatch()
	test.step(30)
	for _, tile in Tags.Find("Tile") do
		assert(tile.CanCollide and tile.Position.Y > -1, "a tile is still down")
	end
end)

test.case("a jump over a dropped tile only puts the fall off", function()
	test.server([[require("../rules").WAVES = { { seconds = 0.5, safeTiles = 1 } }]])
	bot.startMatch()
	bot.waitForPhase("drop")
	test.server([[
		local character = Players.All()[1].Character
		for _, tile in Tags.Find("Tile") do
			if not tile.CanCollide then
				character.Position = tile.attr.top + Vector3.new(0, 0.95, 0)
			end
		end
		character.Velocity = Vector3.new(0, character.JumpPower, 0)
	]])

	bot.waitForPhase("result")
	test.eq({ me.Character.attr.isOut, me.Character.attr.score }, { true, 0 })
end)
