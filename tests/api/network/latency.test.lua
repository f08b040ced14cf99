local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

local ODD = V(1.23456, 2.34567, -3.45678)

test.case("a client that is behind sees whole ticks in order, and every row", function()
	local guest = test.join({ Latency = 0.1, Loss = 0.3 })
	stage.shared("A", V(0, 0, 0), V(1, 1, 1))
	stage.shared("B", V(0, 0, 0), V(1, 1, 1))
	test.step(180)
	guest:run([[
		local Rows = EventTable("Rows", EventTable.ToClients, { { "tick", EventTable.I32 } })
		local a, b, lastRow, lastTick = World:FindFirstChild("A"), World:FindFirstChild("B"), 0, 0
		Rows.OnClientEvent:Connect(function(tick)
			assert(tick == lastRow + 1, `row {tick} came after {lastRow}`)
			assert(tick <= a.attr.tick, "a row came before its tick")
			lastRow = tick
			screen.attr.rows = tick
		end)
		function Update()
			local tick = a.attr.tick or 0
			assert(tick >= lastTick, "a tick went back")
			assert((b.attr.tick or 0) == tick and Tags.Has(b, "odd") == (tick % 2 == 1), "half a tick")
			assert(tick == 0 or (#a:GetChildren() == 1 and a:GetChildren()[1].Name == `{tick}`), "half a tree")
			lastTick = tick
		end
	]])
	test.server([[
		local Rows = EventTable("Rows", EventTable.ToClients, { { "tick", EventTable.I32 } })
		local a, b, child = World:FindFirstChild("A"), World:FindFirstChild("B"), nil
		for tick = 1, 200 do
			a.attr.tick, b.attr.tick = tick, tick
			if tick % 2 == 1 then Tags.Add(b, "odd") else Tags.Remove(b, "odd") end
			if child then child:Destroy() end
			child = Instance.new("Part", a)
			child.Name = `{tick}`
			Rows:FireClient(Players.All()[2], tick)
			task.wait()
		end
	]])
	test.step(400)
	test.eq({ guest:run([[return screen.attr.rows, World:FindFirstChild("B").attr.tick]]) }, { 200, 200 })
end)

link.each("a moving part is read to 1 cm, and exactly once it rests", function(client)
	stage.shared("Cart", ODD, V(1, 1, 1))
	link.drive("Cart", 3.14159)
	link.settle()
	for _, position in
		link.sample(30, function()
			return client.read("Cart", "Position")
		end)
	do
		test.near(position * V(0, 1, 1), ODD * V(0, 1, 1), 0.01)
	end

	stage.on("Cart", "it.attr.speed = 0")
	link.settle()
	test.eq(client.read("Cart", "Position"), stage.on("Cart", "return it.Position"))
end)

link.each("a loose part that has tumbled to rest is read exactly", function(client)
	stage.floor()
	stage.shared("Die", ODD, V(1, 1, 1), { Anchored = false, Orientation = V(20, 30, 40) })
	test.step(360)
	for _, property in { "Position", "Orientation", "Velocity" } do
		test.eq(client.read("Die", property), stage.on("Die", `return it.{property}`))
	end
end)

link.each("a new part, and a write to one at rest, arrive exactly with their tick", function(client)
	stage.shared("Rock", ODD, V(1, 1, 1), { Orientation = ODD })
	while not client.has("Rock") do
		test.step()
	end
	test.eq({ client.read("Rock", "Position"), client.read("Rock", "Orientation") }, { ODD, ODD })

	for move = 2, 8 do
		link.settle()
		stage.on("Rock", "it.attr.move, it.Position = ...", move, ODD * move)
		repeat
			test.eq(client.read("Rock", "Position"), ODD * (move - 1))
			test.step()
		until client.attribute("Rock", "move") == move
		test.eq(client.read("Rock", "Position"), ODD * move)
	end
end)

link.each("rewriting an unchanged value replaces the client's own write", function(client)
	stage.shared("Rock", ODD, V(1, 1, 1), { Orientation = ODD, Transparency = 0.5 })
	link.settle()
	for property, mine in { Position = V(9, 9, 9), Orientation = V(9, 9, 9), Transparency = 1 } do
		local theirs = client.read("Rock", property)
		client.write("Rock", property, mine)
		link.settle()
		test.eq(client.read("Rock", property), mine)

		stage.on("Rock", `it.{property} = it.{property}`)
		link.settle()
		test.eq(client.read("Rock", property), theirs)
	end
end)

link.each("a value that is rewritten on every tick replaces the client's own write", function(client)
	stage.shared("Rock", ODD, V(1, 1, 1))
	stage.on("Rock", "local at = it.Position function Update() it.Position, it.Transparency = at, 0.5 end")
	test.step(120)
	client.write("Rock", "Position", V(9, 9, 9))
	client.write("Rock", "Transparency", 1)
	link.settle()
	test.eq({ client.read("Rock", "Position"), client.read("Rock", "Transparency") }, { ODD, 0.5 })
end)

test.case("rewriting unchanged properties costs almost nothing", function()
	local guest = test.join({ Latency = 0.05 })
	test.server([[
		local parts = {}
		for index = 1, 300 do parts[index] = Instance.new("Part", World) end
		function Update()
			for index, part in parts do
				part.Position, part.Transparency = Vector3.new(index, 0, 0), 0.5
			end
		end
	]])
	test.step(180)
	local bytesPerWrite = guest:run("return Session.Stats().BytesIn") / 60 / 600
	assert(bytesPerWrite < 1, `each costs {bytesPerWrite} bytes`)
end)

link.each("a client's Orientation survives while the server writes only Position", function(client)
	stage.shared("Gem", ODD, V(1, 1, 1))
	link.settle()
	client.write("Gem", "Orientation", V(0, 45, 0))
	link.drive("Gem", 2)
	for _, orientation in
		link.sample(60, function()
			return client.read("Gem", "Orientation")
		end)
	do
		test.eq(orientation, V(0, 45, 0))
	end

	stage.on("Gem", "it.attr.speed = 0")
	link.settle()
	test.eq(client.read("Gem", "Orientation"), V(0, 45, 0))
end)

test.case("Ping is the round trip, and Stats measures the link", function()
	local client = link.join({ Latency = 0.1, Loss = 0.1 })
	stage.shared("Cart", ODD, V(1, 1, 1))
	link.drive("Cart", 1)
	test.step(600)
	local stats = client.guest:run("return Session.Stats()")
	test.near(stats.Ping, 0.2, 0.04)
	test.near(client.player("Ping"), 0.2, 0.04)
	test.near(test.server("return Players.Get(...).Ping", client.id), 0.2, 0.04)
	test.near(stats.Loss, 0.1, 0.07)
	assert(stats.BytesIn > 60 and stats.BytesOut > 0, `{stats.BytesIn} in and {stats.BytesOut} out`)
	test.eq({ Players.LocalPlayer.Ping, Session.Stats().Ping }, { 0, 0 })
	test.fails(function()
		test.server("Players.All()[2].Ping = 1")
	end, "read")
end)

test.case("Latency delays each way by that much", function()
	local client = link.join({ Latency = 0.25 })
	link.settle()
	stage.shared("Rock", ODD, V(1, 1, 1))
	test.step(12)
	test.eq(client.has("Rock"), false)
	test.step(4)
	test.eq(client.has("Rock"), true)
end)

test.case("a link's options are checked", function()
	for _, options in { { Latency = -1 }, { Latency = 0 / 0 }, { Latency = "slow" }, { Loss = 2 }, { Loss = -0.1 } } do
		test.fails(function()
			test.join(options)
		end, (next(options)))
	end
end)

test.case("a misspelt link option is refused", function()
	test.fails(function()
		test.join({ Latncy = 0.1 })
	end, "Latency")
end)

link.eachJoined("a joined client walks at once by key and stick, and the server agrees", function(client)
	stage.floor()
	stage.enter()
	test.step(90)
	local function position()
		return client.read(client.name, "DrawnPosition")
	end

	local start = position()
	client.guest:keyDown("D")
	test.step(2)
	assert(position().X > start.X + 0.1, "the key was not answered at once")
	local least, most = link.stepRange(link.sample(180, position))
	assert(least > 0.5 * 5 / 60 and most < 1.5 * 5 / 60, `it steps by {least} to {most}`)
	client.guest:keyUp("D")

	client.guest:stick(0, 1)
	test.step(59)
	client.guest:stick(0, 0)
	link.settle()
	test.near(position().Z - start.Z, -5, 0.3)
	test.near(position(), stage.on(client.name, "return it.Position"))
	test.near(Players.LocalPlayer.Character.Position * V(1, 0, 1), Vector3.zero)

	client.guest:key("Space")
	test.step(18)
	assert(position().Y > start.Y + 1, "it did not jump")
end)

link.eachJoined("a joined client clicks its own UI", function(client)
	client.guest:run([[
		require("../build").button("Go", { 0, 0, 100, 100 }).Activated:Connect(function() screen.attr.clicked = true end)
	]])
	test.step()
	client.guest:click(50, 50)
	test.eq({ client.guest:run("return screen.attr.clicked"), screen.attr.clicked }, { true })
end)
