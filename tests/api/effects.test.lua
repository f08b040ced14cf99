local build = require("./build")

local BLACK, WHITE = Color3.new(0, 0, 0), Color3.new(1, 1, 1)
local RED, BLUE = Color3.new(1, 0, 0), Color3.new(0, 0, 1)

test.case("a gradient runs downwards, or along its angle, under the border", function()
	local node = build.sized(nil, 200, 100, { BackgroundColor3 = RED, GradientColor3 = BLUE })
	test.near(test.pixel(150, 24), RED:Lerp(BLUE, 0.245))

	node.GradientAngle, node.BorderColor3 = 0, WHITE
	test.near(test.pixel(149, 24), RED:Lerp(BLUE, 0.7475))
	test.near(test.pixel(149, 0), WHITE)

	node.GradientAngle, node.BorderSizePixel, node.Size = 45, 0, UDim2.fromOffset(100, 100)
	test.near(test.pixel(99, 99), BLUE)
	test.near(test.pixel(99, 0), RED:Lerp(BLUE, 0.5))
end)

test.case("a shadow's edge falls off as a normal distribution does", function()
	local node = build.at(nil, { 100, 100, 200, 200 }, { ShadowColor3 = WHITE, ShadowTransparency = 0 })
	node.ShadowOffset, node.ShadowBlur = Vector2.new(50, 0), 21

	-- The deviation is 10.5, so these pixels' centres are one and three from the edge.
	for x, share in { [339] = 0.8413, [360] = 0.1587, [381] = 0.0013, [250] = 1 } do
		test.near(test.pixel(x, 200), WHITE * share)
	end
	test.near(test.pixel(360, 310), WHITE * 0.1587 * 0.1587)

	node.CornerRadius = 100
	test.near(test.pixel(340, 290), BLACK, 0.02)
	test.near(test.pixel(349, 200), WHITE * 0.5, 0.04)
end)

test.case("a shadow with no blur is a hard copy under the plate, and takes no clicks", function()
	local node = build.button("Card", { 10, 10, 20, 20 })
	node.BackgroundColor3, node.ShadowColor3, node.ShadowOffset = RED, WHITE, Vector2.new(10, 10)
	local heard = build.diary(node, { "Activated" })
	test.click(35, 35)

	test.eq(heard, {})
	test.near(test.pixel(25, 25), RED)
	test.near(test.pixel(39, 39), WHITE / 2)
	test.near(test.pixel(40, 39), BLACK)
end)

test.case("a subtree is drawn and hit where its transforms put it", function()
	local arm = build.at(nil, { 200, 200, 100, 20 }, { Pivot = Vector2.zero, Rotation = 90, Scale = 2 })
	arm.Offset = Vector2.new(100, 0)
	local hand = build.button("Hand", { 80, 0, 20, 20 }, arm)
	hand.BackgroundColor3 = RED
	local heard = build.diary(hand, { "Activated" })

	test.click(290, 210)
	test.eq(heard, {})
	test.click(280, 380)
	test.eq({ heard, hand.AbsolutePosition }, { { "Activated" }, Vector2.new(280, 200) })
	test.near(test.pixel(280, 380), RED)
end)

test.case("UIScale zooms drawing, layout and the pointer, but not a root with a design size", function()
	local node = build.button("Button", { 100, 100, 50, 50 })
	node.BackgroundColor3 = RED
	local root = build.new("ScreenGui", game.Overlay, { DesignSize = Vector2.new(640, 360) })
	build.at(root, { 0, 0, 10, 10 }, { BackgroundColor3 = BLUE })
	local heard = build.diary(node, { "Activated" })

	Window.UIScale = 2
	test.eq({ screen.AbsoluteSize, root.AbsoluteSize }, { Vector2.new(640, 360), Vector2.new(640, 360) })
	test.click(290, 290)
	test.eq(Input.Pointer, Vector2.new(145, 145))
	test.click(node)

	test.eq(#heard, 2)
	test.eq({ test.pixel(290, 290), test.pixel(19, 19), test.pixel(20, 20) }, { RED, BLUE, BLACK })
	build.refuses(Window, "UIScale", 0, "UIScale takes a number from 0.25 to 4, got 0")
	build.refuses(Window, "Fullscreen", 1, "Fullscreen expects boolean, got number")
end)

test.case("500 labels, 500 icons from 20 images and 500 plates are one draw call", function()
	local ids = {}
	for id = 1, 20 do
		ids[id] = `"{id}" = "assets/{if id % 2 == 0 then "frame" else "quarters"}.png"`
	end
	test.write("game.toml", `[assets]\n{table.concat(ids, "\n")}`)

	local grid = build.sized(nil, 1280, 720, { Columns = 50, CellSize = Vector2.new(24, 24) })
	for index = 1, 500 do
		build.part(grid, { Text = index })
		build.part(grid, { Image = tostring(index % 20 + 1) })
		build.part(grid, { BackgroundColor3 = BLUE })
	end
	test.step()

	test.eq(Profiler.Frame().DrawCalls, 1)
	test.eq({ test.pixel(1153, 697), test.pixel(1180, 700) }, { RED, BLUE })
end)
