local build = require("./build")

local BLACK, WHITE, RED = Color3.new(0, 0, 0), Color3.new(1, 1, 1), Color3.new(1, 0, 0)

local function backdrop()
	return build.sized(screen, 600, 600, { BackgroundColor3 = BLACK })
end

test.case("opaque tiles in a rotated parent show nothing between them", function()
	local grid = build.at(backdrop(), { 100, 100, 200, 200 }, { Rotation = 7 })
	for index = 0, 99 do
		build.at(grid, { index % 10 * 20, index // 10 * 20, 20, 20 }, { BackgroundColor3 = WHITE })
	end

	for x = 170, 230 do
		test.near(test.pixel(x, 200), WHITE, 0.01)
	end
end)

test.case("a toggle's knob and track are halfway at half of its Transition", function()
	local toggle = build.new("Toggle", backdrop(), { Transition = 1, OffColor3 = BLACK, OnColor3 = RED })
	toggle.Size, toggle.KnobColor3 = Vector2.new(200, 20), WHITE
	test.step()

	toggle.On = true
	test.step(30)
	test.near(test.pixel(100, 10), WHITE, 0.05)
	test.near(test.pixel(40, 10), Color3.new(0.5, 0, 0), 0.05)
end)

test.case("a small CornerRadius squares a toggle and a slider's thumb", function()
	local parent = backdrop()
	build.new("Toggle", parent, { CornerRadius = 0, OffColor3 = RED })
	build.new("Slider", parent, { CornerRadius = 0, FillColor3 = RED, Position = Vector2.new(0, 100) })

	test.near(test.pixel(0, 0), RED, 0.01)
	test.near(test.pixel(1, 101), RED, 0.1)
end)

test.case("FocusRing draws its Image, and warns of what it cannot use", function()
	Styles.Define("FocusRing", { Image = "assets/quarters.png", BorderSizePixel = 0, TextSize = 9 })
	test.eq({ build.timesLogged("TextSize has no effect"), build.timesLogged("Image has no") }, { 1, 0 })

	build.button("A", { 100, 100, 100, 100 }, backdrop()):CaptureFocus()
	test.near(test.pixel(110, 110), RED, 0.05)
end)

test.case("fractions of a pixel add up far down a long canvas", function()
	local frame = build.new("ScrollingFrame", screen, { Size = Vector2.new(200, 200) })
	frame.CanvasSize, frame.CanvasPosition = UDim2.fromOffset(0, 2e7), Vector2.new(0, 1.7e7)
	test.move(50, 50)

	for _ = 1, 40 do
		test.wheel(-0.25)
	end
	test.near(frame.CanvasPosition.Y, 1.7e7 - 10, 2)
end)

test.case("End and Down leave the caret on a line that wraps with no space", function()
	local box = build.new("TextBox", screen, { MultiLine = true, Size = Vector2.new(110, 200) })
	test.click(box)
	test.type(string.rep("o", 60))

	build.press("Ctrl+Home End Down Up Home")
	test.type("X")
	test.eq(string.find(box.Text, "X"), 1)
end)

test.case("a very long text with no spaces wraps as a short one does", function()
	local function height(copies)
		local label = build.new("TextLabel", screen, { TextWrapped = true, SizeModeY = "Fit" })
		label.Size, label.Text = Vector2.new(1, 0), string.rep("\u{3B1}\u{2010}", copies)
		return label.AbsoluteSize.Y
	end

	test.near(height(3000), height(300) * 10, 10)
end)
