local LINK = { Latency = 0.075, Loss = 0.02 }

test.case("cells reach clients as they change, and a late joiner has them all", function()
	local early = test.join(LINK)
	test.server([[
		local map = Instance.new("TileMap", World2D)
		for x = -100, 100 do
			map:SetCell(x, x * 3, x + 100)
		end
	]])
	test.step(30)
	test.server([[
		local map = World2D:FindFirstChild("TileMap")
		map:SetCell(-100, -300, nil)
		map:SetCell(7, 7, 9)
	]])
	test.step(40)

	for _, client in { early, test.join() } do
		local READ =
			'local map = World2D:FindFirstChild("TileMap") return map:GetCell(7, 7), map:GetCell(-3, -9), map:GetCell(-100, -300)'
		test.eq({ client:run(READ) }, { 9, 97 })
	end
end)

test.case("one changed cell of a large map costs a few bytes", function()
	test.server([[
		local map, random = Instance.new("TileMap", World2D), Random.new(1)
		for index = 0, 65535 do
			map:SetCell(index % 256, index // 256, random:NextInteger(0, 200))
		end
		task.spawn(function()
			while task.wait() do
				map:SetCell(random:NextInteger(0, 255), 5, 300 + random:NextInteger(0, 200))
			end
		end)
	]])
	local client = test.join({ Latency = 0.01 })
	test.step(300)
	assert(client:run("return Session.Stats().BytesIn") < 4000, "too much was sent")
end)

test.case("a joined client draws a moving sprite smoothly, a little behind, and then exactly", function()
	local client = test.join(LINK)
	test.server('local foe = Instance.new("Sprite", World2D) foe.Velocity = Vector2.new(100.01, 0)')
	test.step(90)

	local DRAWN = 'return World2D:FindFirstChild("Sprite").DrawnPosition.X'
	local last = client:run(DRAWN)
	for _ = 1, 120 do
		test.step()
		local now = client:run(DRAWN)
		test.near(now - last, 100 / 60, 0.4)
		last = now
	end
	assert(last < World2D:FindFirstChild("Sprite").Position.X - 7, "it is not drawn behind")

	local rest =
		test.server('local foe = World2D:FindFirstChild("Sprite") foe.Velocity = Vector2.zero return foe.Position.X')
	test.step(60)
	test.eq(client:run(DRAWN), rest)
end)

test.case("an owner moves its sprite among the server's tiles, and the others see it", function()
	local client = test.join(LINK)
	test.server([[
		local map = Instance.new("TileMap", World2D)
		map.SolidCells = { 0 }
		map:SetCell(5, 0, 0)

		local hero = Instance.new("Sprite", World2D)
		hero.Name, hero.Size, hero.Position, hero.Collider = "Hero", Vector2.new(8, 8), Vector2.new(0, 8), "Box"
		hero.NetworkOwner = Players.All()[2]
	]])
	test.step(30)
	client:run('World2D:FindFirstChild("Hero"):Move(Vector2.new(200, 0))')
	test.step(40)

	test.near(World2D:FindFirstChild("Hero").Position, Vector2.new(76, 8), 0.001)
	test.fails(function()
		World2D:FindFirstChild("Hero").Anchored = false
		World2D:FindFirstChild("Hero"):ApplyImpulse(Vector2.one)
	end, "only for server scripts")
end)

test.case("StreamRadius leaves out far sprites, and never a tile map", function()
	test.server([[
		local function add(prefab, name, x)
			local made = Instance.new(prefab, World2D)
			made.Name, made.Position = name, Vector2.new(0, x)
			return made
		end
		Players.All()[1].StreamFocus = add("Sprite", "Hero", 0)
		add("Sprite", "Far", 1000)
		add("TileMap", "Map", 5000)
		World2D.StreamRadius = 300
	]])
	test.step(2)
	assert(not World2D:FindFirstChild("Far") and World2D:FindFirstChild("Map"), "the wrong ones were streamed")

	test.server('World2D:FindFirstChild("Hero").Position = Vector2.new(0, 800)')
	test.step(2)
	assert(World2D:FindFirstChild("Far"))
end)

test.case("AsSeenBy casts against a sprite where that player drew it", function()
	local client = test.join({ Latency = 0.075 })
	test.server([[
		local foe = Instance.new("Sprite", World2D)
		foe.Size, foe.Collider, foe.Velocity = Vector2.new(8, 8), "Box", Vector2.new(200, 0)

		local shots = EventTable("Shot", EventTable.ToServer, { { "x", EventTable.F32 } })
		shots.OnServerEvent:Connect(function(player, x)
			local from, way = Vector2.new(x, -50), Vector2.new(0, 100)
			foe.attr.seen = Physics2D.Raycast(from, way, { AsSeenBy = player }) ~= nil
			foe.attr.now = Physics2D.Raycast(from, way) ~= nil
		end)
	]])
	test.step(90)
	client:run(
		[[EventTable("Shot", EventTable.ToServer, { { "x", EventTable.F32 } }):FireServer(World2D:FindFirstChild("Sprite").DrawnPosition.X)]]
	)
	test.step(20)

	local foe = World2D:FindFirstChild("Sprite")
	test.eq({ foe.attr.seen, foe.attr.now }, { true, false })
end)
