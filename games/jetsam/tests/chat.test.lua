--!strict

local bot = require("./bot")
local events = require("../events")
local rig = require("./rig")

local function messages()
	local shown = {}
	for _, node in test.find("Log"):GetDescendants() do
		if node.Name == "Words" then
			table.insert(shown, node.DisplayText)
		end
	end
	return shown
end

local function lastMessageOf(friend)
	return friend:run([[
		local entries = game.Overlay:FindFirstChild("Log", true):GetChildren()
		return entries[#entries]:FindFirstChild("Words").DisplayText
	]])
end

test.case("typed text reaches a friend, and a pad's quick phrase does so in their language", function()
	rig.sitDown()
	local friend = rig.seatFriend()
	test.key("T")
	test.type("Fair winds")
	test.key("Enter")
	test.step(2)

	test.eq(lastMessageOf(friend), "Fair winds")
	test.eq(test.find("ChatBox").Text, "")

	friend:run([[Locale.Set("de")]])
	test.key("PadNorth")
	bot.press("thanks")
	test.eq(messages(), { "Fair winds", "Thanks!" })
	test.eq(lastMessageOf(friend), "Danke!")
end)

test.case("text stays plain, and is dropped if it is long, blank, made up, too fast or a bystander's", function()
	rig.sitDown()
	local friend = rig.seatFriend()
	rig.ask(friend, "Stand")
	rig.ask(friend, "Say", "Psst")
	rig.ask(friend, "Sit")
	rig.ask(friend, "Say", string.rep("ä", events.LONGEST_MESSAGE + 1))
	rig.ask(friend, "Say", " \t ")
	rig.ask(friend, "SayPhrase", "anything")
	test.eq(messages(), {})

	for _, text in { "<b>{name}</b>", "title.play", " one\ntwo\u{2028}three\u{202E}", "One too many" } do
		rig.ask(friend, "Say", text)
	end
	task.wait(2)
	rig.ask(friend, "SayPhrase", "oops")
	test.eq(messages(), { "<b>{name}</b>", "title.play", "one two three", "Oops." })
end)
