local animation = require("@std/animation")
local ui = require("@std/ui")

test.case("a track mixes numbers, colours and UDim2s, and holds what cannot be mixed", function()
	local node = ui.TextLabel({ Parent = screen })
	animation.play(animation.parallel({
		animation.track(node, "Rotation", { { 0, 0 }, { 1, 100, "Quad", "In" } }),
		animation.track(node, "TextColor3", { { 0, "#000000" }, { 1, Color3.new(1, 0, 1) } }),
		animation.track(
			node,
			"Position",
			{ { 0, UDim2.new() }, { 0.25, UDim2.fromScale(1, 0) }, { 0.75, Vector2.new(0, 40) } }
		),
		animation.track(node, "Text", { { 0, "a" }, { 0.5, "b" }, { 0.6, "c" } }),
		animation.track(node, "ZIndex", { { 0, 0 }, { 1, 5 } }),
	}))

	test.step(30)
	test.near(node.Rotation, 25)
	test.near(node.TextColor3, Color3.new(0.5, 0, 0.5))
	test.near(Vector2.new(node.Position.X.Scale, node.Position.Y.Offset), Vector2.new(0.5, 20))
	test.eq({ node.Text, node.ZIndex }, { "b", 2 })
end)

test.case("a sequence plays in turn, makes each call once, and ends on its last keys", function()
	local node, log = ui.Frame(), {}
	local function note(text)
		return animation.call(function()
			table.insert(log, `{text} {node.Rotation}`)
		end)
	end

	local playback = animation.play(animation.sequence({
		note("start"),
		animation.track(node, "Rotation", { { 0, 10 }, { 0.001, 20 } }),
		note("between"),
		animation.wait(0.1),
		animation.track(node, "Rotation", { { 0, 50 }, { 0.1, 60 } }),
		note("end"),
	}))
	playback.Finished:Connect(function()
		table.insert(log, "finished")
	end)

	test.step(30)
	test.eq({ log, playback.IsPlaying }, { { "start 0", "between 20", "end 60", "finished" }, false })
end)

test.case("a sheet loops with each cell shown for as long as the rest", function()
	local node, cells = ui.ImageLabel({ SheetSize = Vector2.new(3, 1) }), {}
	animation.play(animation.sprite(node, { Fps = 30 }), { Loops = 0 })

	for index = 1, 9 do
		cells[index] = node.Cell
		test.step()
	end
	test.eq(cells, { 0, 0, 1, 1, 2, 2, 0, 0, 1 })
end)

test.case("playback can be paused, sought and stopped, and ends with its entity", function()
	local node = ui.Frame()
	local clip = animation.sequence({ animation.wait(1), animation.track(node, "Scale", { { 0, 2 }, { 1, 4 } }) })
	local playback = animation.play(clip, { Speed = 0 })

	playback:seek(1.5)
	test.step(5)
	test.eq(node.Scale, 3)
	playback:seek(0)
	test.eq(node.Scale, 2)

	playback.Speed = 100
	playback:stop()
	test.step(5)
	test.eq(node.Scale, 2)

	local endless = animation.play(clip, { Loops = 0 })
	node:Destroy()
	test.step()
	test.eq(endless.IsPlaying, false)
end)

test.case("a curve that overshoots stops at the end of a property's range", function()
	local node = ui.Frame()
	animation.play(animation.track(node, "CornerRadius", { { 0, 10 }, { 0.5, 0, "Back", "Out" } }))
	test.step(20)
	test.eq(node.CornerRadius, 0)
end)

test.case("a bad key is refused when the track is made", function()
	local node = ui.Frame()
	test.fails(function()
		animation.track(node, "Scale", { { 1, 1 }, { 0, 2 } })
	end, "key 2 of Scale")
	test.fails(function()
		animation.track(node, "Scale", { { 0, "big" } })
	end, "Scale expects number")
	test.fails(function()
		animation.track(node, "Scale", { { 0, 1, "Quadd" } })
	end, "did you mean Quad?")
	test.fails(function()
		animation.play({})
	end, "expects a clip")
end)
