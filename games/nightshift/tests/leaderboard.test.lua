local bot = require("./bot")
local rig = require("./rig")

local function fallInWave(wave)
	test.server([[require("../server/status").wave, Players.All()[1].attr.isDown = ..., true]], wave)
	bot.waitUntil(function()
		return test.find("Ending")
	end)
end

local function readRow(row)
	local texts = {}
	for _, label in test.find(`Leader{row}`):GetChildren() do
		table.insert(texts, label.Text)
	end
	return table.concat(texts, " | ")
end

test.case("the ending shows the best five of every server, and a worse shift does not lower a rank", function()
	test.server([[
		local rivals = { { "Ines", 12 }, { "<b>Bo</b>", 9 }, { "Kofi", 9 }, { "Mei", 7 }, { "Tam", 6 }, { "Uli", 2 } }
		for index, rival in rivals do
			task.spawn(function()
				SharedStore.Open("records"):Set(`rival{index}`, { name = rival[1], wave = rival[2] })
				SharedStore.OpenOrdered("waves"):Set(`rival{index}`, rival[2])
			end)
		end
	]])
	rig.enterQuietly()
	fallInWave(3)
	test.eq(
		{ readRow(1), readRow(2), readRow(3) },
		{ "1 | Ines | Wave 12", "2 | <b>Bo</b> | Wave 9", "2 | Kofi | Wave 9" }
	)
	test.eq({ readRow(5), test.find("Rank").Text }, { "5 | Tam | Wave 6", "Your rank is 6." })

	bot.press("Play again")
	fallInWave(1)
	test.eq(test.find("Rank").Text, "Your rank is 6.")
end)

test.case("a failing store stops nothing, and the ending says so", function()
	test.server([[
		require("../server/leaderboard").records = {
			Update = function()
				error("the database is away")
			end,
		}
	]])
	rig.enterQuietly()
	fallInWave(3)
	test.eq(test.find("Rank").Text, "The leaderboard cannot be reached.")

	bot.press("Play again")
	assert(test.find("Hud"), "there is no HUD")
end)
