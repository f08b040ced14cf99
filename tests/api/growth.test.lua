local build = require("./build")

-- Whether the collector frees the threads that `start` returns. A few may still be due for a sweep.
local function areFreed(start)
	local threads = setmetatable({}, { __mode = "k" })
	for _ = 1, 2000 do
		threads[start()] = true
	end
	test.step(2)

	-- A cycle of the collector that is under way may have marked them already.
	for _ = 1, 3 do
		local canary = setmetatable({ {} }, { __mode = "v" })
		while rawlen(canary) > 0 do
			local _ = table.create(100)
		end
	end

	local left = 0
	for _ in threads do
		left += 1
	end
	return left < 300
end

for name, start in
	{
		["a replaced tween"] = function()
			local tween = Tween.TweenProperty(screen, "Opacity", math.random(), 100)
			return task.spawn(tween.Finished.Wait, tween.Finished)
		end,
		["a destroyed node"] = function()
			local node = build.part()
			local thread = task.spawn(node.Activated.Wait, node.Activated)
			node:Destroy()
			return thread
		end,
		["a signal that nothing holds"] = function()
			local signal = Signal.new()
			return task.spawn(signal.Wait, signal)
		end,
		["an endless delay"] = function()
			return task.spawn(task.wait, math.huge)
		end,
		["a cancelled delay"] = function()
			local thread = task.delay(3600, print)
			task.cancel(thread)
			return thread
		end,
		["a signal, but was resumed by hand"] = function()
			return task.spawn(task.spawn(screen.ChildAdded.Wait, screen.ChildAdded))
		end,
	}
do
	test.case(`a thread that waited on {name} is freed`, function()
		test.eq(areFreed(start), true)
	end)
end

test.case("a thread that can still be woken is kept", function()
	local signal, woken = Signal.new(), 0
	local function start()
		return task.spawn(function()
			signal:Wait()
			woken += 1
		end)
	end
	test.eq(areFreed(start), false)

	signal:Fire()
	test.eq(woken, 2000)
end)

test.case("a plain find of a long needle gives what a short one would, at once", function()
	local needle = string.rep("a", 2_000_000) .. "b"
	local text = string.rep("a", 4_000_000) .. "b"

	test.eq({ string.find(text, needle) }, { 2_000_001, 4_000_001 })
	test.eq({ text:find(needle, -#needle, true) }, { 2_000_001, 4_000_001 })
	test.eq({ text:find(needle, 2_000_002, true), (text:find(needle, 9e6)) }, {})
	test.eq({ string.find(string.rep("x", 99), string.rep(".", 70)) }, { 1, 70 })
end)

test.case("FindFirstChild among many children agrees with a scan, through random edits", function()
	local parents, nodes = { build.part(), build.part() }, {}
	local function name()
		return `n{math.random(40)}`
	end

	for _ = 1, 3000 do
		local roll, node = math.random(10), nodes[math.random(math.max(#nodes, 1))]
		if roll <= 4 or not (node and node:IsAlive()) then
			table.insert(nodes, build.part(parents[math.random(2)], { Name = name() }))
		elseif roll <= 7 then
			node.Name = if roll == 7 then nil else name()
		elseif roll <= 9 then
			node.Parent = parents[math.random(2)]
		else
			node:Destroy()
		end

		local wanted, expected = if roll == 7 then "Part" else name(), nil
		for _, child in parents[1]:GetChildren() do
			expected = expected or if child.Name == wanted then child else nil
		end
		test.eq(parents[1]:FindFirstChild(wanted), expected)
	end
end)

test.case("defining a style restyles its users and theirs, even those that named it first", function()
	local early = build.new("TextLabel", screen, { Style = "Late" })
	Styles.Define("Base", { TextSize = 20 })
	Styles.Define("Late", { Extends = "Base" })
	local copy = early:Clone()
	Styles.Define("Base", { TextSize = 30 })
	test.eq({ early.TextSize, copy.TextSize }, { 30, 30 })

	Styles.Define("TextLabel", { Extends = "Base" })
	local plain = build.new("TextLabel")
	Styles.Define("Base", { TextSize = 40 })
	test.eq({ early.TextSize, plain.TextSize }, { 40, 40 })
end)

test.case("past the node limit the longest list is cut, and a HUD that comes after it shows", function()
	local map = build.part()
	for _ = 1, 9000 do
		build.sized(map, 4, 4)
	end
	test.step()

	local hud = build.sized(build.part(), 50, 20)
	for _ = 1, 5 do
		build.sized(map, 4, 4)
		test.step()
	end

	local tiles = map:GetChildren()
	test.eq({ hud.AbsoluteSize.X, tiles[8000].AbsoluteSize.X, tiles[9000].AbsoluteSize.X }, { 50, 4, 0 })
	test.eq(build.timesLogged("ui sync cut"), 1)
end)

test.case("among many roots, each new or changed one is laid out and drawn in its order", function()
	local plates = {}
	for index = 1, 100 do
		local root = build.new("ScreenGui", game.Overlay, { ZIndex = if index == 60 then 1 else 0 })
		plates[index] = build.sized(root, index, 10, { BackgroundColor3 = Color3.new(index / 100, 0, 0) })
		test.eq(plates[index].AbsoluteSize.X, index)
	end

	plates[7].Size = UDim2.fromScale(0.5, 0)
	test.eq(plates[7].AbsoluteSize.X, 640)
	test.near(test.pixel(5, 5).R, 0.6, 0.01)
	test.near(test.pixel(65, 5).R, 1, 0.01)
end)

test.case("input contexts and actions are limited", function()
	local name = string.rep("x", 2 ^ 20)
	for _ = 1, 64 do
		Input.PushContext(name)
	end
	test.fails(function()
		Input.Action("Jump", { "Space" })
	end, "limited to 64 MiB")

	Input.PopContext(name)
	test.eq(Input.Action("Jump", { "Space" }).Down, false)
end)

test.case("a split by a long separator gives what a short one would, at once", function()
	local separator = string.rep("a", 2_000_000) .. "b"
	local pieces = string.split(`x{separator}{separator}{string.rep("a", 2_000_000)}{separator}`, separator)

	test.eq({ #pieces, pieces[1], pieces[2], #pieces[3], pieces[4] }, { 4, "x", "", 2_000_000, "" })
end)
