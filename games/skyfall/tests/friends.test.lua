local bot = require("./bot")

local function send(client, request)
	client:run(`require("../events").{request}:Push()`)
	test.step(3)
end

test.case("a friend joins late, takes a rival's place next round, and leaves", function()
	test.server([[require("../rules").WAVES[1].seconds = 0.5]])
	bot.startMatch()
	bot.waitForPhase("call")

	local friend = test.join()
	send(friend, "Enter")
	local character = Players.All()[2].Character
	test.eq({ character.attr.isOut, #test.find("Leaderboard"):GetChildren() }, { true, 6 })
	assert(character.attr.shirt ~= Players.LocalPlayer.Character.attr.shirt, "the two are dressed alike")

	send(friend, "Gust")
	test.eq(character.attr.gustReadyAt, nil)

	-- With no tile of the called colour, everybody falls.
	test.server([[
		for _, tile in Tags.Find("Tile") do
			tile.attr.color = 0
		end
		require("../server/gems").clear()
	]])
	bot.waitForPhase("result")
	local mine = Players.LocalPlayer.Character
	test.eq({ mine.attr.isOut, mine.attr.score, test.find("Announcement").Text }, { true, 0, "Everybody fell!" })

	bot.waitForPhase("countdown")
	test.eq({ character.attr.isOut, #test.find("Leaderboard"):GetChildren() }, { false, 5 })

	friend:leave()
	test.step(3)
	test.eq(#test.find("Leaderboard"):GetChildren(), 4)
end)

test.case("requests from the title screen are ignored", function()
	local friend = test.join()
	for _, request in { "Start", "NextHat", "Gust" } do
		send(friend, request)
	end
	local attr = Players.All()[2].Character.attr
	test.eq({ bot.status().phase, attr.hat, attr.gustReadyAt }, { "idle", 1 })
end)

test.case("wins and the hat outlast a visit, and the hall of fame is in order", function()
	local friend = test.join()
	send(friend, "Enter")
	send(friend, "NextHat")
	test.server([[
		for _, index in { 1, 2, 2 } do
			require("../server/records").addWin(Players.All()[index])
		end
	]])
	friend:rejoin()
	test.step(3)

	local player = Players.All()[2]
	test.eq({ player.attr.wins, player.Character.attr.hat }, { 2, 2 })
	for place, name in { player.Name, Players.LocalPlayer.Name, "—" } do
		test.eq(test.find(`Champion{place}`):GetChildren()[2].Text, name)
	end
end)

test.case("a match ends when its only player disconnects", function()
	local friend = test.join()
	send(friend, "Enter")
	send(friend, "Start")
	bot.waitForPhase("countdown")
	test.eq(Players.LocalPlayer.attr.stage, "title")

	friend:leave()
	test.step(3)
	test.eq(bot.status().phase, "idle")
end)
