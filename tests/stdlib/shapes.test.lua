local shapes = require("@std/shapes")
local ui = require("@std/ui")

local function onBlack(shape)
	return ui.Frame({ ui.anchor("Fill"), Parent = screen, BackgroundColor3 = "#000000", shape })
end

test.case("a line covers each pixel by its distance, and follows its states", function()
	local to = ui.state(Vector2.new(100, 20))
	onBlack(shapes.Line({ From = Vector2.new(10, 20), To = to, Width = 3 }))
	test.step()

	-- It spans 18.5 to 21.5.
	for y, share in { [17] = 0, [18] = 0.5, [19] = 1, [20] = 1, [21] = 0.5, [22] = 0 } do
		test.near(test.pixel(50, y).R, share)
	end

	to:set(Vector2.new(110, 120))
	test.step()
	test.eq({ test.pixel(50, 20).R, test.pixel(60, 70).R }, { 0, 1 })
end)

test.case("a circle has the area of one, a ring is hollow, and all share one draw call", function()
	onBlack({
		shapes.Circle({ Center = Vector2.new(10, 10), Radius = 4 }),
		shapes.Circle({ Center = Vector2.new(100, 100), Radius = 20, Width = 4, Color = "#00ff00" }),
		shapes.Arc({ Center = Vector2.new(200, 100), Radius = 40, From = 0, To = 90, Width = 4 }),
		ui.TextLabel({ Text = "Hi", Position = UDim2.fromOffset(300, 0) }),
	})
	test.step()

	local quarter = 0
	for x = 10, 14 do
		for y = 10, 14 do
			quarter += test.pixel(x, y).R
		end
	end
	test.near(4 * quarter, math.pi * 16, 1)
	test.eq({ test.pixel(100, 100).G, test.pixel(117, 100).G }, { 0, 1 })
	test.eq({ test.pixel(228, 71).R, test.pixel(171, 71).R }, { 1, 0 })
	test.eq(Profiler.Frame().DrawCalls, 1)
end)

test.case("a line shows though its node is out of sight, and a scene can hold one", function()
	test.write("prefabs/Mark.ron", "(Position: (0, -500, 0, 0), Points: [(500, 50), (600, 50)], LineWidth: 4)")
	onBlack(Prefabs.Spawn("Mark"))
	test.step()
	test.eq(test.pixel(50, 50).R, 1)
end)

test.case("a measure that is no number is refused by name", function()
	test.fails(function()
		shapes.Circle({ Radius = "big" })
	end, "Circle's Radius expects number, got string")
end)
