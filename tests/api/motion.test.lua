local build = require("./build")

local function slide(seconds)
	local node = build.sized(nil, 10, 10, { Rotation = 0 })
	return node, Tween.TweenProperty(node, "Rotation", 100, seconds)
end

test.case("each easing is where the published curve is, a quarter of the way through", function()
	-- In, Out and InOut, by the formulas at easings.net.
	local expected = {
		Linear = { 25, 25, 25 },
		Sine = { 7.612, 38.268, 14.645 },
		Quad = { 6.25, 43.75, 12.5 },
		Cubic = { 1.5625, 57.8125, 6.25 },
		Expo = { 0.552, 82.322, 1.5625 },
		Back = { -6.414, 81.741, -9.968 },
		Elastic = { -0.552, 91.161, 1.197 },
		Bounce = { 2.734, 47.266, 11.719 },
		Step = { 0, 0, 0 },
	}
	local nodes = {}
	for curve, values in expected do
		for index, ease in { "In", "Out", "InOut" } do
			local node, tween = slide(1)
			tween:SetTrans(curve):SetEase(ease)
			nodes[node] = values[index]
		end
	end

	test.step(15)
	for node, value in nodes do
		test.near(node.Rotation, value)
	end

	test.step(45)
	for node in nodes do
		test.eq(node.Rotation, 100)
	end
end)

test.case("a delay and loops put off the one Finished", function()
	local node, tween = slide(0.5)
	local heard = build.diary(tween:SetDelay(1):SetLoops(2), { "Finished" })

	test.step(59)
	node.Rotation = 50
	test.step(1 + 30 + 15)
	test.near(node.Rotation, 75)
	test.eq(heard, {})

	test.step(100)
	test.eq({ node.Rotation, heard }, { 100, { "Finished" } })
end)

test.case("a tween that is cancelled, replaced or destroyed never finishes", function()
	local heard, nodes, tweens = {}, {}, {}
	for index = 1, 3 do
		nodes[index], tweens[index] = slide(1)
		build.diary(tweens[index], { "Finished" }, heard)
	end
	test.step(30)

	tweens[1]:Cancel()
	Tween.TweenProperty(nodes[2], "Rotation", 0, 1)
	nodes[3]:Destroy()
	test.step(30)

	test.near(Vector2.new(nodes[1].Rotation, nodes[2].Rotation), Vector2.new(50, 25))
	test.eq(heard, {})
end)

test.case("a script can wait for one tween and start the next", function()
	local node, tween = slide(0.25)
	tween.Finished:Wait()
	Tween.TweenProperty(node, "BackgroundColor3", "#ff0000", 0).Finished:Wait()

	test.eq({ node.Rotation, node.BackgroundColor3 }, { 100, Color3.new(1, 0, 0) })
end)

test.case("a tween of Cell gives each frame the same time", function()
	local node = build.sized(nil, 10, 10)
	Tween.TweenProperty(node, "Cell", 3, 0.1):SetLoops(0)

	local cells = {}
	for step = 1, 8 do
		test.step()
		cells[step] = node.Cell
	end
	test.eq(cells, { 0, 1, 1, 2, 2, 0, 0, 1 })
end)

test.case("the server's tween replicates", function()
	test.server([[
		local node = Instance.new("Frame", screen)
		node.Name = "Door"
		Tween.TweenProperty(node, "Position", UDim2.fromOffset(60, 0), 1)
	]])
	test.step(20)

	test.near(test.find("Door").AbsolutePosition.X, 20)
end)

test.case("a reload ends a script's tweens, but an entity's last one outlives its script", function()
	local node = build.sized(nil, 10, 10, { Name = "Target" })
	local source = 'Tween.TweenProperty(screen:FindFirstChild("Target"), "Rotation", 60, 1)'
	test.write("spin.client.lua", source)
	test.write("spin.client.lua", nil)
	test.near(node.Rotation, 2)

	test.write("prefabs/Spark.ron", '(Scripts: ["spark.client.lua"])')
	test.write("spark.client.lua", `{source}; self:Destroy()`)
	Prefabs.Spawn("Spark")
	test.step(70)
	test.eq(node.Rotation, 60)
end)

test.case("what cannot be tweened says why", function()
	local node, tween = slide(1)
	local function refuses(message, method, ...)
		local arguments = { ... }
		test.fails(function()
			method(table.unpack(arguments))
		end, message)
	end

	refuses("no property Rotaton; did you mean Rotation?", Tween.TweenProperty, node, "Rotaton", 1, 1)
	refuses("Text cannot be tweened", Tween.TweenProperty, node, "Text", "a", 1)
	refuses("Size expects UDim2, got number", Tween.TweenProperty, node, "Size", 3, 1)
	refuses("a number of seconds, 0 or more", Tween.TweenProperty, node, "Scale", 3, -1)
	refuses("did you mean Quad?", tween.SetTrans, tween, "quad")
end)

test.case("a transition eases into a state and turns back from where it is", function()
	Styles.Define(
		"Fades",
		{ BackgroundColor3 = "#000000", Transition = 0.5, WhenHovered = { BackgroundColor3 = "#ffffff" } }
	)
	local node = build.sized(nil, 50, 50, { Style = "Fades", UIClickable = true })
	test.step()

	test.move(10, 10)
	test.step(15)
	test.near(test.pixel(10, 10), Vector3.one / 2)

	test.move(100, 100)
	local turned = node.BackgroundColor3
	test.step(15)
	test.near(node.BackgroundColor3, turned / 2)

	node.BackgroundColor3 = "#ff0000"
	test.step(30)
	test.eq(node.BackgroundColor3, Color3.new(1, 0, 0))
end)

test.case("a gradient that only a state has grows out of the plate's colour", function()
	Styles.Define(
		"Glows",
		{ BackgroundColor3 = "#000000", Transition = 0.5, WhenHovered = { GradientColor3 = "#ff0000" } }
	)
	build.sized(nil, 100, 100, { Style = "Glows", UIClickable = true })
	test.step()

	test.move(10, 10)
	test.step(15)
	test.near(test.pixel(50, 99), Color3.new(0.5, 0, 0))
end)

test.case("animating a colour or a transform lays nothing out", function()
	Styles.Define("Pops", { Padding = 4, Transition = 1, WhenHovered = { Scale = 2, TextColor3 = "#ff0000" } })
	local node = build.sized(nil, 50, 50, { Text = "Hi", Style = "Pops", UIClickable = true })
	for property, goal in { Offset = Vector2.one, Rotation = 9, Opacity = 0.5, BackgroundColor3 = Vector3.one } do
		Tween.TweenProperty(node, property, goal, 1)
	end
	test.step()
	test.move(25, 25)

	for _ = 1, 10 do
		test.step()
		local frame = Profiler.Frame()
		test.eq({ frame.NodesLaidOut, frame.NodesPainted }, { 0, 1 })
	end
	assert(node.Scale > 1 and node.Scale < 2, "it is not on its way")
end)
