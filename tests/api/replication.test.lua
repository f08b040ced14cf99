local build = require("./build")

local NAMES = [[return require("./build").names(screen:GetDescendants())]]

-- Runs source on the server, where `node` is the entity named Shared, and lets the result arrive.
local function onServer(source, ...)
	local result = test.server(`local node = screen:FindFirstChild("Shared", true)\n{source}`, ...)
	test.step()
	return result
end

local function shared()
	onServer([[require("./build").new("Frame", screen, { Name = "Shared", Text = "server" })]])
	return test.find("Shared")
end

test.case("properties, attributes and tags arrive together, with their signals", function()
	local node = shared()
	local heard = build.diary(node, { "ChildAdded", "AttributeChanged" })
	node:GetPropertyChangedSignal("Text"):Connect(function()
		table.insert(heard, `{node.Text} {node.attr.score} {Tags.Has(node, "won")}`)
	end)

	onServer([[
		node.Text, node.attr.score = "done", 9
		Tags.Add(node, "won")
		Instance.new("Part", node).Name = "Medal"
	]])
	test.eq(heard, { "ChildAdded Medal", "done 9 true", "AttributeChanged score" })
end)

test.case("a server write replaces the client's, even with the value that it had", function()
	local node = shared()
	node.Text, node.Visible = "mine", false
	onServer([[node.Text = "server"]])
	test.eq({ node.Text, node.Visible }, { "server", false })

	node.Visible = nil
	test.eq(node.Visible, true)
end)

test.case("a client may add to the server's tree, but not take from it", function()
	local node = shared()
	local mine = build.part(node, { Name = "Mine" })
	test.fails(function()
		node:Destroy()
	end, "the server owns it")
	build.refuses(node, "Parent", game.Overlay, "the server owns it")
	test.eq(onServer(NAMES), "Shared")

	local heard = build.diary(node, { "Destroying" })
	onServer("node:Destroy()")
	test.eq({ heard, mine:IsAlive() }, { { "Destroying" }, false })
end)

test.case("an entity keeps its Lua value when the server moves it", function()
	local node = shared()
	onServer([[node.Parent = Instance.new("Frame", screen)]])
	test.eq({ node:IsAlive(), node.Parent.Name }, { true, "Frame" })
end)

test.case("only what is under screen, Overlay or World is sent", function()
	onServer([[
		Instance.new("Frame").Name = "Loose"
		local rock = Instance.new("Part", game.World)
		rock.Name, rock.Position = "Rock", Vector3.new(1, 2, 3)
	]])
	test.eq({ test.find("Loose"), test.find("Rock").Position }, { nil, Vector3.new(1, 2, 3) })
end)

test.case("the server never lays out", function()
	shared()
	test.fails(function()
		onServer("return node.AbsoluteSize")
	end, "only for client scripts")
end)

test.case("ReplicateTo fails closed", function()
	shared()
	local guest = test.join()
	onServer([[
		local host, guest = table.unpack(Players.All())
		node.ReplicateTo = guest
		node:Clone().Parent = screen
		Instance.new("Part", node).ReplicateTo = host
	]])
	test.eq({ build.names(screen:GetDescendants()), guest:run(NAMES) }, { "", "Shared Shared" })

	guest:leave()
	test.step(2)
	test.eq({ #screen:GetChildren(), test.join():run(NAMES) }, { 0, "" })

	onServer("node.ReplicateTo = nil")
	test.eq(build.names(screen:GetDescendants()), "Shared Part")
end)

test.case("players come and go on both sides, with public attributes", function()
	onServer([[
		Players.PlayerAdded:Connect(function(player) player.attr.team = "red" end)
		Players.PlayerRemoving:Connect(function(player) print(player.Name, "of", player.attr.team, "left") end)
	]])
	local heard = build.diary(Players, { "PlayerAdded", "PlayerRemoving" })
	local guest = test.join()
	local id = guest:run("return Players.LocalPlayer.UserId")
	test.eq({ Players.Get(id).attr.team, #Players.All() }, { "red", 2 })

	onServer([[Players.Get(...):Kick("afk")]], id)
	test.eq({ heard, Players.Get(id) }, { { "PlayerAdded Player2", "PlayerRemoving Player2" }, nil })
	test.eq({ build.timesLogged("Player2 of red left"), build.timesLogged("disconnected: afk") }, { 1, 1 })
end)

test.case("a client that rejoins is the same player, with its private things and none of its own", function()
	shared()
	local guest = test.join()
	local id = guest:run([[Instance.new("Frame", screen) return Players.LocalPlayer.UserId]])
	onServer("node.ReplicateTo = Players.Get(...)", id)
	local heard = build.diary(Players, { "PlayerAdded", "PlayerRemoving" })

	guest:rejoin()
	test.eq(heard, { "PlayerRemoving Player2", "PlayerAdded Player2" })
	guest:leave()
	guest:rejoin()
	test.eq({ guest:run("return Players.LocalPlayer.UserId"), guest:run(NAMES) }, { id, "Shared" })
end)
