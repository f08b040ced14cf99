test.case("GetService gives the services, and says what stands for one of Roblox's", function()
	test.eq({ game:GetService("Players"), game:GetService("Workspace") }, { Players, World })
	test.eq({ RunService:IsServer(), RunService:IsClient() }, { false, true })
	test.eq(test.server("return game:GetService('RunService'):IsServer()"), true)
	test.eq(Vector3.xAxis:Cross(Vector3.yAxis), Vector3.zAxis)

	test.fails(function()
		game:GetService("TweenService")
	end, "no service TweenService; use Tween")
end)

test.case("RenderStepped comes before Update and Heartbeat after it, and tick follows the steps", function()
	test.write(
		"a.client.lua",
		[[
		shared.order = {}
		RunService.Heartbeat:Connect(function(dt) table.insert(shared.order, dt) end)
		RunService.RenderStepped:Connect(function() shared.order = { "render" } end)
		function Update() table.insert(shared.order, "update") end]]
	)
	test.eq(shared.order, { "render", "update", 1 / 60 })

	local began = tick()
	test.step(60)
	assert(tick() - began > 0.9 and math.abs(began - os.time()) < 60, "tick is not the time")
end)

test.case("a file that assigns one of the newer names has its own, which starts as nil", function()
	test.write(
		"a.client.lua",
		[[
		tick = (tick or 0) + 1
		_G.Assets = _G.Assets or { mine = true }
		local fields = { Random = Random.new(1) }
		print(tick, Assets.mine, fields.Random)]]
	)
	test.eq(test.log(), "[client] 1 true Random\n")
end)

test.case("a lower-case update is pointed out, unless the file calls it", function()
	test.write("a.client.lua", "function update() end\ntask.defer(update)")
	test.write("b.client.lua", "\nfunction update(dt) end")

	test.eq(test.log(), "[client] b.client.lua:2: update is never called; name it Update\n")
end)

test.case("a sender that is taken for a player is explained", function()
	test.fails(function()
		test.server("local sender = 1 return sender.Name")
	end, "Players.Get(sender) gives the player")
end)

test.case("a tag's signals fire for adding, cloning, removing, destroying and the server's changes", function()
	local heard = {}
	for sign, signal in { ["+"] = Tags.GetInstanceAddedSignal("Foe"), ["-"] = Tags.GetInstanceRemovedSignal("Foe") } do
		signal:Connect(function(entity)
			table.insert(heard, sign .. entity.Name)
		end)
	end

	local bat = Instance.new("Frame", screen)
	bat.Name = "Bat"
	for _, tag in { "Zed", "Foe", "Foe", "Air" } do
		Tags.Add(bat, tag)
	end
	test.eq(Tags.Get(bat), { "Air", "Foe", "Zed" })

	local twin = bat:Clone()
	twin.Name, twin.Parent = "Twin", screen
	Tags.Remove(bat, "Foe")
	twin:Destroy()
	test.server("local boss = Instance.new('Frame', screen) boss.Name = 'Boss' Tags.Add(boss, 'Foe')")
	test.step()

	test.eq(heard, { "+Bat", "+Twin", "-Bat", "-Twin", "+Boss" })
end)

test.case("FindAncestorWithComponent gives the nearest one above", function()
	local list = Instance.new("ScrollingFrame", screen)
	local inner = Instance.new("ScrollingFrame", Instance.new("Frame", list))

	test.eq(inner:FindAncestorWithComponent("UIScrollingFrame"), list)
	test.eq(list:FindAncestorWithComponent("UIScrollingFrame"), nil)
end)

test.case("a table's field and an attribute are tweened, and a later tween takes over", function()
	local state, finished = { x = 0, tint = Color3.new() }, 0
	screen.attr.heat = 10

	Tween.TweenProperty(state, "x", -100, 1)
	Tween.TweenProperty(state, "x", 0.1, 1).Finished:Connect(function()
		finished += 1
	end)
	Tween.TweenProperty(state, "tint", "#ff0000", 1)
	Tween.TweenProperty(screen.attr, "heat", 0, 9)
	Tween.TweenProperty(screen.attr, "heat", 20, 1)

	test.step(30)
	test.near(state.x, 0.05, 1e-4)
	test.near(screen.attr.heat, 15)
	test.step(31)
	test.eq({ state, screen.attr.heat, finished }, { { x = 0.1, tint = Color3.new(1, 0, 0) }, 20, 1 })

	test.fails(function()
		Tween.TweenProperty(state, "y", 1, 1)
	end, "y cannot be tweened: it is nil")
end)

test.case("a paused tween goes on from where it was", function()
	local frame, state = Instance.new("Frame", screen), { x = 0 }
	local tweens = { Tween.TweenProperty(frame, "Rotation", 60, 1), Tween.TweenProperty(state, "x", 60, 1) }

	for _, method in { "Play", "Pause", "Pause", "Play" } do
		for _, tween in tweens do
			tween[method](tween)
		end
		test.step(20)
	end
	test.near(frame.Rotation, 40)
	test.near(state.x, 40)
end)

test.case("a tween writes through a proxy", function()
	local real = { x = 0 }
	local proxy = setmetatable({}, { __index = real, __newindex = real })

	Tween.TweenProperty(proxy, "x", 4, 1)
	test.step(30)
	test.near(real.x, 2)
	test.eq(next(proxy), nil)
end)
