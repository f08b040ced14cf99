local build = require("./build")

local FIT = { SizeModeX = "Fit", SizeModeY = "Fit" }

local function places(parent)
	local all = {}
	for index, child in parent:GetChildren() do
		all[index] = build.place(child)
	end
	return all
end

local function lefts(parent)
	local all = {}
	for index, child in parent:GetChildren() do
		all[index] = child.AbsolutePosition.X
	end
	return all
end

test.case("a panel at the bottom fits its content, up to its MaxSize", function()
	local panel = game.Prefabs.Spawn("Part")
	panel.Parent = screen
	panel.Position = UDim2.new(0.5, 0, 1, -24)
	panel.AnchorPoint = Vector2.new(0.5, 1)
	panel.Size = UDim2.new(0, 480, 0, 0)
	panel.SizeModeY = 1
	panel.MaxSize = UDim2.new(0.9, 0, 0.5, 0)

	local content = build.sized(panel, 10, 100)
	test.eq(build.place(panel), { 400, 596, 480, 100 })

	content.Size = UDim2.fromOffset(10, 1000)
	test.resize(500, 400)
	test.eq(build.place(panel), { 25, 176, 450, 200 })
end)

test.case("a hotbar is as wide as its slots, and centres them", function()
	local hotbar = build.part(nil, {
		Position = UDim2.new(0.5, 0, 1, -16),
		AnchorPoint = Vector2.new(0.5, 1),
		Size = UDim2.new(0, 0, 0, 56),
		SizeModeX = 1,
		Axis = 1,
		Align = 1,
		Spacing = 6,
	})
	for slot = 9, 1, -1 do
		build.sized(hotbar, 48, 48, { LayoutOrder = slot, Name = `Slot{slot}` })
	end

	test.eq(build.place(hotbar), { 400, 648, 480, 56 })
	test.eq(build.place(test.find("Slot1")), { 400, 652, 48, 48 })
	test.eq(build.place(test.find("Slot9")), { 832, 652, 48, 48 })
end)

test.case("scales and positions refer to the box inside the padding", function()
	local parent = build.at(nil, { 100, 100, 240, 160 }, { Padding = Rect.new(10, 20, 30, 40) })
	local child = build.part(parent, { Position = UDim2.new(1, 0, 0.5, 0), Size = UDim2.new(0.5, 0, 1, -500) })
	test.eq(build.place(child), { 310, 170, 100, 0 })
end)

test.case("MaxSize clamps, then MinSize, then AspectRatio sets the height", function()
	local node = build.sized(nil, 500, 500, { MaxSize = UDim2.fromOffset(100, 0) })
	test.eq(node.AbsoluteSize, Vector2.new(100, 500))
	node.MinSize = Vector2.new(120, 600)
	test.eq(node.AbsoluteSize, Vector2.new(120, 600))
	node.AspectRatio = 1.5
	test.eq(node.AbsoluteSize, Vector2.new(120, 80))
end)

test.case("Fit reaches the farthest edge, and adds the padding", function()
	local parent = build.part(nil, FIT)
	parent.Padding = 5
	build.at(parent, { 30, 0, 20, 10 })
	build.at(parent, { 0, 40, 10, 20 }, { AnchorPoint = Vector2.new(0, 0.5) })
	build.at(parent, { 0, 0, 999, 999 }, { Visible = false })
	build.at(parent, { 0, 0, 999, 999 }, { Popup = true })
	test.eq(parent.AbsoluteSize, Vector2.new(60, 60))
end)

test.case("a Fit parent with a scaled child is stable from the first frame", function()
	local parent = build.part(nil, FIT)
	local child = build.part(parent, { Size = UDim2.new(1, 10, 1, 10) })
	for _ = 1, 3 do
		test.eq({ parent.AbsoluteSize, child.AbsoluteSize }, { Vector2.new(10, 10), Vector2.new(20, 20) })
		test.step()
	end
end)

test.case("what a clamped Grow child gives up is not shared again", function()
	local row = build.sized(nil, 320, 50, { Axis = "Horizontal", Spacing = 10 })
	build.sized(row, 100, 10)
	build.part(row, { SizeModeX = "Grow", MaxSize = UDim2.fromOffset(30, 0) })
	build.part(row, { SizeModeX = "Grow", SizeModeY = "Grow" })
	test.eq(places(row), { { 0, 0, 100, 10 }, { 110, 0, 30, 0 }, { 150, 0, 100, 50 } })
end)

test.case("Grow outside a list is Fixed", function()
	test.eq(build.sized(nil, 7, 9, { SizeModeX = "Grow", SizeModeY = "Grow" }).AbsoluteSize, Vector2.new(7, 9))
end)

test.case("Grow counts as Fit while a parent with no list is measured", function()
	local parent = build.part(nil, FIT)
	build.sized(build.sized(parent, 0, 50, { SizeModeX = "Grow", SizeModeY = "Grow" }), 40, 30)
	test.eq(parent.AbsoluteSize, Vector2.new(40, 50))
end)

test.case("Justify spreads the spare room, and is Start on overflow", function()
	local row = build.sized(nil, 180, 10, { Axis = "Horizontal" })
	for _ = 1, 3 do
		build.sized(row, 20, 10)
	end

	for justify, expected in
		{
			Center = { 60, 80, 100 },
			End = { 120, 140, 160 },
			SpaceBetween = { 0, 80, 160 },
			SpaceAround = { 20, 80, 140 },
			SpaceEvenly = { 30, 80, 130 },
		}
	do
		row.Justify, row.Size = justify, UDim2.fromOffset(180, 10)
		test.eq(lefts(row), expected)
		row.Size = UDim2.fromOffset(50, 10)
		test.eq(lefts(row), { 0, 20, 40 })
	end
end)

test.case("wrapped lines are as thick as their thickest child", function()
	local row = build.sized(nil, 100, 0, { Axis = "Horizontal", Wrap = true, Spacing = 4, Align = "End" })
	row.SizeModeY = "Fit"
	build.sized(row, 48, 10)
	build.sized(row, 48, 30)
	build.sized(row, 1, 20)
	test.eq(places(row), { { 0, 20, 48, 10 }, { 52, 0, 48, 30 }, { 0, 34, 1, 20 } })
	test.eq(row.AbsoluteSize.Y, 54)
end)

test.case("a list leaves its margins, and each child's", function()
	local column = build.part(nil, { SizeModeX = "Fit", SizeModeY = "Fit", MarginLeft = 3, MarginTop = 5 })
	build.sized(column, 10, 10, { OuterMargin = Rect.new(1, 2, 3, 4) })
	build.sized(column, 10, 10)
	test.eq(places(column), { { 4, 7, 10, 10 }, { 3, 21, 10, 10 } })
	test.eq(column.AbsoluteSize, Vector2.new(17, 31))
end)

test.case("a grid with no Columns takes as many as fit", function()
	local grid = build.sized(nil, 100, 0, { Columns = 0, CellSize = Vector2.new(30, 20), CellPadding = 5 })
	grid.SizeModeY = "Fit"
	for _ = 1, 4 do
		build.part(grid)
	end
	test.eq({ lefts(grid), grid.AbsoluteSize.Y }, { { 0, 35, 70, 0 }, 45 })
	grid.Size = UDim2.fromOffset(99, 0)
	test.eq(lefts(grid), { 0, 35, 0, 35 })
end)

test.case("text wraps once widths are known, and its height reaches a Fit parent", function()
	local column = build.sized(nil, 1000, 0, { Axis = "Vertical", SizeModeY = "Fit" })
	local label = build.new("TextLabel", column, { Text = "one two three", TextSize = 20, LineHeight = 1.5 })
	label.SizeModeX, label.TextWrapped = "Grow", true
	test.eq(column.AbsoluteSize.Y, 30)

	column.Size = UDim2.fromOffset(56, 0)
	test.eq({ label.LineCount, column.AbsoluteSize.Y, label.TextBounds.Y }, { 3, 90, 90 })
end)

test.case("a root with a DesignSize has its own units, and still covers the window", function()
	local root = build.new("ScreenGui", game.Overlay, { DesignSize = Vector2.new(320, 360) })
	local node = build.at(root, { 10, 20, 30, 40 })
	test.eq({ root.AbsoluteSize, build.place(node) }, { Vector2.new(640, 360), { 10, 20, 30, 40 } })
	test.eq(node:ToLocal(Vector2.new(30, 50)), Vector2.new(5, 5))
end)

test.case("a scrolling frame's canvas is its list's extent, and its position is clamped", function()
	local frame = build.new("ScrollingFrame", nil, { Size = UDim2.fromOffset(100, 100), Spacing = 10 })
	local last
	for _ = 1, 5 do
		last = build.sized(frame, 80, 40)
	end
	frame.CanvasPosition = Vector2.new(50, 999)
	test.eq({ frame.AbsoluteCanvasSize.Y, frame.CanvasPosition }, { 240, Vector2.new(0, 140) })
	test.eq(last.AbsolutePosition.Y, 60)
end)

test.case("a root inside a root is cut, until it is moved out", function()
	local inner = build.new("ScreenGui", build.part())
	local node = build.sized(inner, 5, 5)
	test.step(3)
	test.eq({ node.AbsoluteSize, build.timesLogged("ui sync cut 1 subtrees") }, { Vector2.zero, 1 })

	inner.Parent = game.Overlay
	test.eq(node.AbsoluteSize, Vector2.new(5, 5))
end)

test.case("a node that was cut for want of room comes back when there is some", function()
	local first = build.sized(nil, 1, 1)
	for _ = 1, 8122 do
		build.sized(nil, 1, 1)
	end
	local extra = build.sized(nil, 1, 1)
	test.eq(extra.AbsoluteSize, Vector2.zero)

	first.Visible = false
	test.eq(extra.AbsoluteSize, Vector2.one)
end)
