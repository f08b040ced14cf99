local build = require("./build")

local logged = build.timesLogged

local function children()
	return build.names(screen:GetChildren())
end

local function label(name)
	return `Instance.new("TextLabel", screen).Name = "{name}"`
end

test.case("a reload ends the old run's entities, handlers, tasks, actions and contexts", function()
	local source = [[
		Instance.new("Frame", screen)
		screen.AttributeChanged:Connect(function() print("handler") end)
		task.delay(0.2, print, "task")
		Input.Action("Jump", { "J" }, "air").Began:Connect(function() print("action") end)
		Input.PushContext("air")
		function Update() screen.attr.updates = (screen.attr.updates or 0) + 1 end
	]]
	test.write("a.client.lua", source)
	test.write("a.client.lua", source .. " ")

	local before, updates = logged("handler"), screen.attr.updates
	test.key("J")
	test.eq({ logged("handler") - before, screen.attr.updates - updates }, { 1, 1 })
	test.step(20)
	test.eq({ children(), logged("task"), logged("action") }, { "Frame", 1, 1 })

	test.write("a.client.lua", nil)
	test.eq({ children(), Input.Context }, { "", "game" })
end)

test.case("a module's dependants rerun once each, on both sides, and no other script does", function()
	test.write("deep.lua", "return 1")
	test.write("left.lua", [[return require("./deep")]])
	test.write("right.lua", [[return require("./deep")]])
	test.write("a.client.lua", [[print("sum", require("./left") + require("./right"))]])
	test.write("a.server.lua", [[task.wait() print("late", require("./deep"))]])
	test.write("b.client.lua", [[print("bystander")]])

	test.write("deep.lua", "return 5")
	test.eq({ logged("sum 10"), logged("late 5"), logged("bystander") }, { 1, 1, 1 })
end)

test.case("what a module's function makes is its caller's, and what its top level makes is its own", function()
	test.write("kit.lua", `{label("shared")} return function() {label("mine")} end`)
	test.write("a.client.lua", [[require("./kit")()]])
	test.write("a.client.lua", [[require("./kit")]])
	test.eq(children(), "shared")
end)

test.case("scripts that connected or parented to what a reload removes are rerun, on either side", function()
	local server = [[Instance.new("Frame", screen).Name = "Panel"]]
	test.write("panel.server.lua", server)
	test.write("parents.client.lua", [[Instance.new("Frame", screen:FindFirstChild("Panel")).Name = "Badge"]])
	test.write("second.client.lua", [[screen:FindFirstChild("Badge", true).Activated:Connect(print) print("second")]])
	test.write("reads.client.lua", [[print("read", screen:FindFirstChild("Panel"))]])
	local guest = test.join()

	test.write("panel.server.lua", server .. " ")
	test.eq({ build.names(screen:GetDescendants()), logged("second"), logged("read") }, { "Panel Badge", 4, 2 })
	test.eq(guest:run("return #screen:GetDescendants()"), 2)
end)

test.case("persist keeps its table and its entities, and fills in new keys", function()
	local source = [[
		local state = persist("s", { runs = 0, %s })
		state.runs += 1
		local panel = Instance.new("Frame", screen)
		panel.Name = "Panel"
		if not state.bag then
			state.bag = { Instance.new("Frame", panel) }
			Instance.new("TextLabel", state.bag[1])
		end
		print(state.runs, state.lives)
	]]
	test.write("a.client.lua", source:format(""))
	local kept = test.find("TextLabel")

	test.write("a.client.lua", source:format("lives = 3"))
	test.write("a.client.lua", source:format("lives = 4"))
	test.eq({ logged("3 3"), kept.Parent.Parent }, { 1, test.find("Panel") })

	test.write("a.client.lua", nil)
	test.eq(kept:IsAlive(), false)
end)

test.case("a rerun script hears of the players who are there", function()
	test.join()
	local source = [[Players.PlayerAdded:Connect(function(player) print("hello", player.Name) end)]]
	test.write("a.server.lua", source)
	test.write("other.server.lua", "")
	test.write("a.server.lua", source .. " ")
	test.eq({ logged("hello Player1"), logged("hello Player2") }, { 2, 2 })
end)

test.case("focus, scroll and typed text go to the nodes with the same names", function()
	local source = [[
		local list = Instance.new("ScrollingFrame", screen)
		list.Size, list.Spacing = UDim2.fromOffset(300, 100), 0
		for _ = 1, 6 do
			Instance.new("TextBox", list).Text = "%s"
		end
		list:GetChildren()[1]:CaptureFocus()
	]]
	test.write("a.client.lua", source:format("a"))
	test.key("Tab")
	test.type("!")
	test.find("ScrollingFrame").CanvasPosition = Vector2.new(0, 90)

	test.write("a.client.lua", source:format("b"))
	local list = test.find("ScrollingFrame")
	local boxes = list:GetChildren()
	test.eq({ boxes[1].Text, boxes[2].Text, Focus.Current, list.CanvasPosition.Y }, { "b", "a!", boxes[2], 90 })
end)

test.case("what is made again keeps its place among its siblings, and among the roots", function()
	local root = [[
		local root = Instance.new("ScreenGui", game.Overlay)
		root.BackgroundColor3 = "%s"
	]]
	for _, name in { "a", "b", "c" } do
		test.write(`{name}.server.lua`, label(name))
	end
	test.write("back.client.lua", root:format("#ff0000"))
	test.write("front.client.lua", root:format("#00ff00"))

	test.write("a.server.lua", label("a1") .. label("a2"))
	test.write("back.client.lua", root:format("#0000ff"))
	test.eq({ children(), test.pixel(600, 300) }, { "a1 a2 b c", Color3.new(0, 1, 0) })
end)

test.case("a broken save changes nothing, even for a script that is rerun, and shows until it is mended", function()
	test.allowErrors()
	test.write("words.lua", [[return "old"]])
	test.write("a.client.lua", [[print(require("./words"))]])
	test.eq(test.pixel(640, 695), Color3.new())

	test.write("words.lua", "return\n\n=")
	test.write("a.client.lua", [[print(require("./words"), "again")]])
	test.join()
	test.eq({ logged("words.lua:3:"), logged("old again") }, { 1, 2 })
	assert(test.pixel(640, 695).R > 0.1, "there is no overlay")

	local node = build.at(nil, { 600, 680, 80, 30 }, { UIClickable = true })
	test.click(node)
	test.eq(node.WasActivated, true)

	test.write("words.lua", [[return "new"]])
	test.eq({ logged("new again"), test.pixel(640, 695) }, { 2, Color3.new() })
end)

test.case("a script whose module was missing, or that was stopped, runs once that is put right", function()
	test.allowErrors()
	test.write("a.client.lua", [[print("got", require("./later"))]])
	test.write("later.lua", "return 7")
	test.eq(logged("got 7"), 1)

	test.write("a.client.lua", "error('not yet')")
	test.write("a.client.lua", "print('now')")
	test.eq(logged("now"), 1)
end)

test.case("an event table may change its fields", function()
	local events = [[return EventTable("Say", EventTable.ToServer, { { "what", EventTable.%s } })]]
	test.write("events.lua", events:format("U8"))
	test.write("a.server.lua", [[require("./events").Received:Connect(function(_, what) print("said", what) end)]])
	test.write("events.lua", events:format("String"))
	require("./events"):Push("hello")
	test.step()
	test.eq(logged("said hello"), 1)
end)

test.case("an image is swapped in place, and one that was missing appears", function()
	-- A PNG of one pixel, from the hex of its IDAT chunk.
	local function png(pixel)
		local hex = `89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de{pixel}0000000049454e44ae426082`
		return (hex:gsub("..", function(byte)
			return string.char(tonumber(byte, 16))
		end))
	end

	build.sized(nil, 9, 9, { Image = "dot.png" })
	test.step()
	test.write("dot.png", png("0000000c49444154789c63f8cfc0000003010100c9fe92ef"))
	test.eq(test.pixel(4, 4), Color3.new(1, 0, 0))
	test.write("dot.png", png("0000000c49444154789c6360f8cf0000020201007b098178"))
	test.eq(test.pixel(4, 4), Color3.new(0, 1, 0))
	test.write("dot.png", "half a file")
	test.eq(test.pixel(4, 4), Color3.new(0, 1, 0))
end)

test.case("the manifest gives the title, the background, asset IDs and room for more nodes", function()
	for _ = 1, 8200 do
		build.part()
	end
	local last = build.sized(nil, 8, 8, { Image = "42" })
	test.write(
		"game.toml",
		[[
			name = "Renamed"
			[window]
			background = "#0000ff"
			[ui]
			max_nodes = 9000
			[assets]
			"42" = "assets/quarters.png"
		]]
	)
	test.eq({ Window.Title, last.AbsoluteSize.X }, { "Renamed", 8 })
	test.eq({ test.pixel(1, 1), test.pixel(99, 99) }, { Color3.new(1, 0, 0), Color3.new(0, 0, 1) })
end)

test.case("a thousand reloads leave as many entities, and as much memory, as ten", function()
	local source = [[
		local hoard = table.create(10000, %d)
		local panel = Instance.new("Frame", screen)
		Instance.new("TextButton", panel).Activated:Connect(function() print(#hoard) end)
		Input.Action("Jump", { "J" }).Began:Connect(function() print(#hoard) end)
		EventTable("Ping", EventTable.ToServer, {})
		task.spawn(function() screen.Destroying:Wait() print(#hoard) end)
		task.wait(1e6)
	]]

	-- The least that the heap comes down to while the collector goes round.
	local function kilobytes()
		local least = math.huge
		for _ = 1, 3000 do
			least = math.min(least, gcinfo() + #table.create(1000))
		end
		return least
	end

	local early
	for run = 1, 1000 do
		test.write("a.client.lua", source:format(run))
		early = if run == 10 then kilobytes() else early
	end
	local growth = kilobytes() - early
	test.eq(#screen:GetDescendants(), 2)
	assert(growth < 300, `the heap grew by {growth} KiB`)
end)

test.case("a script that raised for want of a prefab runs again once there is one", function()
	test.allowErrors()
	test.write("deal.server.lua", 'Prefabs.Spawn("Card").Parent = screen')
	test.write("prefabs/Card.ron", '(Prefab: "Frame")')

	test.eq(test.find("Card").Parent, screen)
end)

test.case("a scene's node outlives the script's frame that it was put in, and an edit revives a dead one", function()
	local source = 'screen:FindFirstChild("Score", true).Parent = Instance.new("Frame", screen)'
	test.write("scenes/main.ron", '(Prefab: "TextLabel", Name: "Score")')
	test.write("frame.server.lua", source)
	local score = test.find("Score")
	test.write("frame.server.lua", `{source} `)
	test.eq({ score:IsAlive(), score.Parent.Name }, { true, "Frame" })

	test.server('screen:FindFirstChild("Score", true):Destroy()')
	test.write("scenes/main.ron", '(Prefab: "TextLabel", Name: "Score", Text: "1")')
	test.eq(test.find("Score").Text, "1")
end)

test.case("a patched scene's top nodes keep the file's order past a root", function()
	test.write("scenes/main.ron", '[(Prefab: "Frame", Name: "A"), (Prefab: "ScreenGui")]')
	test.write("scenes/main.ron", '[(Prefab: "Frame", Name: "B"), (Prefab: "ScreenGui"), (Prefab: "Frame", Name: "A")]')

	test.eq(build.names(screen:GetChildren()), "B A")
end)

test.case("persist fills in new keys at any depth, and never what was cleared", function()
	test.write("a.client.lua", 'local s = persist("s", { "x", "y", foe = 1, at = { x = 1 } }); s[2], s.foe = nil, nil')
	test.write(
		"a.client.lua",
		'local s = persist("s", { "x", "y", foe = 1, at = { x = 0, y = 2 } }); print(#s, s.foe, s.at.x, s.at.y)'
	)

	test.eq((string.gsub(test.log(), "%s+", " ")), "[client] 1 nil 1 2 ")
end)

test.case("a save removes what an attached script left behind when its entity went", function()
	test.write("prefabs/Bomb.ron", '(Scripts: ["bomb.client.lua"])')
	test.write("bomb.client.lua", 'Instance.new("Frame", screen).Name = "Crater"; self:Destroy()')
	Prefabs.Spawn("Bomb")
	test.step()
	test.eq(test.find("Crater").Parent, screen)

	test.write("bomb.client.lua", "")
	test.eq(test.find("Crater"), nil)
end)

test.case("an attached script that loops for ever is stopped once, for all its entities", function()
	test.allowErrors()
	test.write("prefabs/Foe.ron", '(Scripts: ["foe.client.lua"])')
	test.write("foe.client.lua", "function Update() while true do end end")
	for _ = 1, 2 do
		Prefabs.Spawn("Foe")
		Prefabs.Spawn("Foe")
		test.step()
	end
	test.eq(build.timesLogged("ran for 5 s"), 1)

	test.write("foe.client.lua", 'print("mended")')
	test.eq(build.timesLogged("mended"), 4)
end)

test.case("a list that is filled a moment later gets its scroll position back", function()
	local source = [[
		local list = Instance.new("ScrollingFrame", screen)
		list.Size = UDim2.fromOffset(100, 100)
		task.wait(0.1)
		Instance.new("Frame", list).Size = UDim2.fromOffset(50, 900)
	]]
	test.write("list.client.lua", source)
	test.step(10)
	test.find("ScrollingFrame").CanvasPosition = Vector2.new(0, 300)

	test.write("list.client.lua", `{source} `)
	test.step(10)
	test.eq(test.find("ScrollingFrame").CanvasPosition.Y, 300)
end)
