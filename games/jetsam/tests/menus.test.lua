--!strict

local bot = require("./bot")
local rig = require("./rig")

test.case("a pad changes the settings, which take effect and are saved", function()
	test.step(2)
	bot.press("Settings")
	test.key("PadLeft")
	bot.press("Language2")
	bot.press("Hints")
	test.key("PadEast")

	test.near(Sound.GetVolume("Music"), 0.4)
	test.eq(test.find("Play").DisplayText, "Spielen")
	test.eq({ Store.Get("volume/Music"), Store.Get("language"), Store.Get("hasHints") }, { 4, "de", false })
	test.eq(Focus.Current.Name, "Settings")
end)

test.case("a failure to host or join is shown, and the address is kept", function()
	test.step(2)
	rig.click("Host")
	assert(test.find("Title") and test.find("Toast"), "no notice at the title")

	rig.click("Join")
	rig.click("Address")
	test.type("127.0.0.1")
	test.key("Enter")

	assert(string.find(test.find("JoinStatus").DisplayText, "^No connection"))
	rig.click("Back")
	rig.click("Join")
	test.eq(test.find("Address").Text, "127.0.0.1")
end)
