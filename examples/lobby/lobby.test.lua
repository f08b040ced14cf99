-- A test has one server, so the second is an entry in a stand-in for the list.
local function listAnother()
	test.server([[
		local list = screen:FindFirstChild("Directory")
		require("./server/directory").refresh = function() end

		local entry = Instance.new("Part", list)
		entry.Name = "127.0.0.1:7778"
		for name, value in { id = 50, name = "Summit", hue = 0.5, players = 3, maxPlayers = 8, isHere = false } do
			entry.attr[name] = value
		end
	]])
	test.step(3)
end

test.case("alone, it lists itself and says how to start another", function()
	test.step(70)
	local cards = test.find("Cards"):GetChildren()

	test.eq({ #cards, test.find("Count").Text, test.find("Journey").Text }, { 1, "1 / 8", "Choose a server." })
	assert(test.find("HowTo"), "there are no instructions")
end)

test.case("a transfer that fails says why", function()
	test.step(5)
	listAnother()
	test.eq(test.find("HowTo"), nil)

	test.click(test.find("Join 127.0.0.1:7778"))
	test.step(5)
	test.eq(
		test.find("Notice").Text,
		"Could not move to 127.0.0.1:7778: only a player who has joined over the network can be transferred"
	)
end)

test.case("a choice that is not in the list goes nowhere", function()
	test.step(5)
	require("./events").Join:FireServer(999)
	test.step(3)
	test.eq(test.find("Notice").Text, "That server is no longer listed.")
end)
