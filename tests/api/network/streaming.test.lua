local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

local function place(name, x)
	stage.on(name, "it.Position = Vector3.new(..., 0, 0)", x)
	link.settle()
end

-- The client streams 100 m around Eye, which is at the origin.
local function stream(client)
	stage.shared("Eye", V(0, 0, 0), V(1, 1, 1))
	stage.on("Eye", "World.StreamRadius, Players.Get(...).StreamFocus = 100, it", client.id)
	link.settle()
end

local function tower(x, properties)
	stage.shared("Tower", V(x, 0, 0), V(1, 1, 1), properties)
	link.settle()
end

for _, mover in { "Tower", "Eye" } do
	link.each(`a part comes at the radius and leaves at 1.25 times it, as the {mover} moves`, function(client)
		stream(client)
		tower(300)
		client.listenToWorld()
		for _, case in { { 300, false }, { 101, false }, { 99, true }, { 124, true }, { 126, false }, { 110, false } } do
			place(mover, if mover == "Tower" then case[1] else 300 - case[1])
			test.eq({ case[1], client.has("Tower") }, case)
		end
		test.eq(client.signals(), { "ChildAdded Tower", "ChildRemoved Tower" })
	end)
end

link.each("a subtree comes and goes with its root, and returns up to date", function(client)
	stream(client)
	tower(50)
	stage.on(
		"Tower",
		[[local flag = Instance.new("Part", it) flag.Name, flag.Position = "Flag", Vector3.new(900, 0, 0)]]
	)
	link.settle()
	test.eq(client.has("Flag"), true)

	place("Eye", 900)
	test.eq(client.has("Flag"), false)
	stage.on("Flag", "it.attr.team, it.Position = 'red', Vector3.new(1.23456, 0, 0)")
	place("Eye", 0)
	test.eq({ client.attribute("Flag", "team"), client.read("Flag", "DrawnPosition") }, { "red", V(1.23456, 0, 0) })
end)

link.each("a far part streams by its new root when it is reparented", function(client)
	stream(client)
	tower(500)
	stage.on("Tower", [[it.Parent = World:FindFirstChild("Eye")]])
	link.settle()
	test.eq(client.has("Tower"), true)
	stage.on("Tower", "it.Parent = World")
	link.settle()
	test.eq(client.has("Tower"), false)
end)

link.each("AlwaysReplicate exempts a part, but not from ReplicateTo", function(client)
	local other = link.join()
	stream(client)
	tower(500, { AlwaysReplicate = true })
	test.eq(client.has("Tower"), true)
	for _, case in
		{
			{ "it.AlwaysReplicate = false", false },
			{ "it.AlwaysReplicate = true", true },
			{ "it.ReplicateTo = Players.Get(...)", false },
		}
	do
		stage.on("Tower", case[1], other.id)
		link.settle()
		test.eq({ case[1], client.has("Tower") }, case)
	end
end)

link.each("StreamRadius may change, and 0 turns it off", function(client)
	tower(500)
	stream(client)
	for _, case in { { 100, false }, { 0, true }, { 50, false }, { 600, true }, { 10, false } } do
		test.server("World.StreamRadius = ...", case[1])
		link.settle()
		test.eq({ case[1], client.has("Tower") }, case)
	end
end)

link.each("the character is the focus by default, through a respawn", function(client)
	stage.floor(2000)
	stage.enter()
	stage.on("Floor", "it.AlwaysReplicate, World.StreamRadius, World.RespawnTime = true, 100, 0.5")
	tower(500)
	test.eq({ client.has("Start"), client.has("Tower") }, { true, false })

	stage.on(client.name, "it.Position = Vector3.new(490, 0.92, 0)")
	link.settle()
	test.eq({ client.has("Start"), client.has("Tower") }, { false, true })

	stage.on(client.name, "it.Health = 0")
	test.step(120)
	test.eq({ client.has("Start"), client.has("Tower"), client.read(client.name, "Health") }, { true, false, 100 })
end)

link.each("the character is the focus again once StreamFocus is destroyed", function(client)
	stage.enter()
	stage.on(client.name, "it.Anchored = true")
	stream(client)
	place("Eye", 900)
	test.eq(client.has("Start"), false)
	stage.on("Eye", "it:Destroy()")
	link.settle()
	test.eq(client.has("Start"), true)
end)

link.eachJoined("another player's Character is nil while it is far, and then comes back", function(client)
	stage.floor(2000)
	stage.enter()
	stage.on("Floor", "it.AlwaysReplicate, World.StreamRadius = true, 100")
	for _, case in { { 500, false }, { 5, true } } do
		stage.on("Player1", "it.Position = Vector3.new(..., 0.92, 0)", case[1])
		link.settle()
		test.eq(
			{ case[1], client.guest:run("return Players.Get(...).Character ~= nil", Players.LocalPlayer.UserId) },
			case
		)
	end
end)

link.eachJoined("a part that streams out fires Destroying, and a rejoin does not bring it back", function(client)
	stream(client)
	tower(50)
	client.guest:run([[World:FindFirstChild("Tower").Destroying:Connect(function() screen.attr.gone = true end)]])
	place("Tower", 500)
	test.eq(client.guest:run("return screen.attr.gone"), true)

	client.guest:rejoin()
	stage.on("Eye", "Players.Get(...).StreamFocus = it", client.id)
	link.settle()
	test.eq({ client.has("Eye"), client.has("Tower") }, { true, false })
end)

link.each("streaming follows a script that is reloaded", function(client)
	local source = [[
		World.StreamRadius = %d
		for name, x in { Eye = 0, Tower = 200 } do
			local part = Instance.new("Part", World)
			part.Name, part.Position = name, Vector3.new(x, 0, 0)
		end
		for _, player in Players.All() do player.StreamFocus = World:FindFirstChild("Eye") end
	]]
	for _, case in { { 100, false }, { 300, true }, { 50, false } } do
		test.write("map.server.lua", string.format(source, case[1]))
		test.step(90)
		test.eq({ client.has("Eye"), client.has("Tower") }, { true, case[2] })
	end
end)

test.case("streaming is off by default, and its properties are checked", function()
	tower(5000)
	test.eq({ World.StreamRadius, test.find("Tower") ~= nil }, { 0, true })
	test.fails(function()
		test.server("World.StreamRadius = 'far'")
	end, "StreamRadius")
	test.fails(function()
		test.server("Players.All()[1].StreamFocus = Vector3.zero")
	end, "StreamFocus")
	test.fails(function()
		test.find("Tower").AlwaysReplicate = true
	end, "server")
end)
