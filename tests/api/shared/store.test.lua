for name in require("./suite") do
	test.case(name, function()
		test.server(
			[[task.spawn(function(name)
				local succeeded, problem = pcall(require("./suite")[name])
				screen.attr.outcome = if succeeded then "passed" else problem
			end, ...)]],
			name
		)
		test.step(60)
		test.eq(screen.attr.outcome, "passed")
	end)
end

test.case("a client has no part in what servers share", function()
	for _, use in { SharedStore.Open, Messaging.Subscribe, Messaging.Publish, Servers.List } do
		test.fails(function()
			use("a")
		end, "server")
	end
	test.fails(function()
		Players.LocalPlayer:Transfer("127.0.0.1")
	end, "server")
	test.eq(Players.LocalPlayer.TransferData, nil)
end)

test.case("a player with no network stays, and is told why", function()
	test.server([[task.spawn(function()
		local hasMoved, reason = Players.All()[1]:Transfer("127.0.0.1:7778", { coins = 1 })
		screen.attr.outcome = `{hasMoved}: {reason}`
	end)]])
	test.step(3)
	test.eq(screen.attr.outcome, "false: only a player who has joined over the network can be transferred")
end)

test.case("a reload ends its script's subscriptions and waiting updates", function()
	local SCRIPT = [[
		Messaging.Subscribe("a"):Connect(function() screen.attr.heard = (screen.attr.heard or 0) + 1 end)
		screen.attr.count = SharedStore.Open("a"):Update("a", function(old) return (old or 0) + 1 end)
	]]
	test.write("a.server.lua", SCRIPT)
	test.step(5)
	test.write("a.server.lua", SCRIPT .. "Messaging.Publish('a')")
	test.step(10)
	test.eq({ screen.attr.heard, screen.attr.count }, { 1, 2 })
end)
