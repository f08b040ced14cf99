local bot = require("./bot")

local me = Players.LocalPlayer

test.case("a pad changes the settings, which are saved", function()
	bot.press("Settings")
	test.key("PadRight")
	bot.press("Shake")
	bot.press("Language")
	bot.press("Back")

	test.near(Sound.GetVolume("Music"), 0.6)
	test.eq({ Store.Get("volume/Music"), Store.Get("shakes"), Store.Get("language") }, { 6, false, "es" })
	test.eq(test.find("Play").DisplayText, "Jugar")
end)

test.case("walking off the lobby leads back to it, and its board takes clicks", function()
	test.click(test.find("Play"))
	test.step(3)
	test.keyDown("D")
	test.step(130)
	assert(me.Character.Position.Y < 0, "the island has no edge")
	test.keyUp("D")
	test.step(70)
	test.near(me.Character.Position, require("../places").LOBBY, 1.5)

	test.click(test.find("NextHat"))
	test.step(3)
	test.eq(me.Character.attr.hat, 2)

	test.click(test.find("Start"))
	test.step(3)
	assert(test.find("Hud"), "the match did not start")
end)

test.case("a finger gusts and opens the menu, and is shown no keys", function()
	local function tap(name)
		local node = test.find(name)
		local middle = node.AbsolutePosition + node.AbsoluteSize / 2
		test.touchDown(middle.X, middle.Y)
		test.touchUp()
		test.step(3)
	end

	tap("Play")
	test.eq({ test.find("LobbyScreen").Visible, test.find("Menu").Visible }, { false, true })
	test.click(test.find("Start"))
	test.step(3)
	assert(test.find("Hints").Visible, "a mouse is shown no keys")

	repeat
		test.step()
	until bot.status().phase == "call"
	test.touchDown(640, 400)
	test.touchUp()
	tap("Gust")
	assert(me.Character.attr.gustReadyAt > game.ServerTime, "there was no gust")
	test.eq(test.find("Hints").Visible, false)

	tap("Menu")
	assert(test.find("Leave"), "the menu is shut")
end)
