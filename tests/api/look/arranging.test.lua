local build = require("../build")

local V, place = Vector2.new, build.place

local function widths(parent)
	local found = {}
	for index, child in parent:GetChildren() do
		found[index] = child.AbsoluteSize.X
	end
	return found
end

test.case("Grow children share by weight, and an overfull list shrinks by factor and size", function()
	local row = build.sized(nil, 400, 50, { Axis = "Horizontal" })
	local light, heavy =
		build.part(row, { SizeModeX = "Grow" }), build.part(row, { SizeModeX = "Grow", GrowWeight = 3 })
	test.eq(widths(row), { 100, 300 })
	heavy.MaxSize = UDim2.fromOffset(250, 1000)
	test.eq(widths(row), { 150, 250 })
	light:Destroy()
	heavy:Destroy()

	local first = build.sized(row, 400, 10, { Shrink = 1 })
	build.sized(row, 200, 10, { Shrink = 1 })
	local rigid = build.sized(row, 100, 10)
	test.eq(widths(row), { 200, 100, 100 })
	first.MinSize = V(250, 0)
	test.eq(widths(row), { 250, 50, 100 })
	rigid.Size = V(0, 10)
	test.near(widths(row)[1], 800 / 3)
end)

test.case("a margin counts outside a list only with AlwaysUseMargin, and WrapSpacing parts the lines", function()
	local box = build.sized(nil, 200, 200)
	local child = build.part(box, { Size = UDim2.fromScale(1, 1), OuterMargin = Rect.new(1, 2, 3, 4) })
	test.eq(place(child), { 0, 0, 200, 200 })
	child.AlwaysUseMargin = true
	test.eq(place(child), { 1, 2, 196, 194 })
	box.CellSize = V(50, 50)
	test.eq(place(child), { 1, 2, 46, 44 })

	local list = build.sized(nil, 100, 200, { Axis = "Horizontal", Wrap = true, Spacing = 4, WrapSpacing = 20 })
	local _, second, third = build.sized(list, 40, 10), build.sized(list, 40, 10), build.sized(list, 40, 10)
	test.eq({ second.AbsolutePosition, third.AbsolutePosition }, { V(44, 0), V(0, 30) })
end)

test.case("Direction is inherited, follows the language, and mirrors lists, grids and focus", function()
	local top = build.sized(nil, 300, 300, { Direction = "Locale" })
	local row = build.sized(top, 300, 50, { Axis = "Horizontal" })
	local first = build.button("A", { 0, 0, 40, 40 }, row)
	build.button("B", { 0, 0, 40, 40 }, row)
	local cell = build.part(build.sized(top, 300, 50, { CellSize = V(50, 50) }))

	for language, isMirrored in { ar = true, he = true, ["az-Arab"] = true, az = false, en = false } do
		Locale.Set(language)
		test.eq({ row.Direction, row.IsMirrored }, { "Locale", isMirrored })
		test.eq({ place(first)[1], place(cell)[1] }, if isMirrored then { 260, 250 } else { 0, 0 })
	end

	Locale.Set("fa")
	test.eq(build.press("Tab Left Right"), "A B A")
	row.Direction = "LeftToRight"
	test.eq(place(first)[1], 0)
end)

test.case("a mirrored slider rises to the left, and a mirrored row scrolls there", function()
	screen.Direction = "RightToLeft"
	local slider = build.new("Slider", nil, { Size = V(200, 30), Steps = 11 })
	test.click(1, 15)
	test.eq(slider.Value, 10)
	test.key("Right")
	test.eq(slider.Value, 9)

	local frame = build.new("ScrollingFrame", nil, { Position = V(0, 100), Size = V(100, 50), Axis = "Horizontal" })
	build.sized(frame, 200, 10)
	local last = build.button("Last", { 0, 0, 50, 10 }, frame)
	test.eq(place(last)[1], -150)
	last:CaptureFocus()
	test.eq({ place(last)[1], frame.CanvasPosition.X }, { 0, -150 })
end)

test.case("SafeArea keeps a root's children clear of notches, in its own units", function()
	test.resize(800, 400)
	local fill = build.part(nil, { Size = UDim2.fromScale(1, 1) })
	test.notches(40, 0, 20, 10)
	test.eq(place(fill), { 0, 0, 800, 400 })

	screen.SafeArea = true
	test.eq(place(fill), { 40, 0, 740, 390 })
	screen.DesignSize = V(400, 200)
	test.eq(place(fill), { 20, 0, 370, 195 })
	test.notches(0, 0, 0, 0)
	test.eq(place(fill), { 0, 0, 400, 200 })
end)

test.case("a smooth frame glides to where the wheel sends it", function()
	local frame = build.new("ScrollingFrame", nil, { Size = V(100, 100), SmoothScrolling = true })
	build.sized(frame, 50, 1000)
	test.move(50, 50)
	test.wheel(100)
	test.wheel(100)
	assert(frame.CanvasPosition.Y > 0 and frame.CanvasPosition.Y < 150, tostring(frame.CanvasPosition))
	test.step(20)
	test.near(frame.CanvasPosition.Y, 200)
end)

test.case("the polled flags are true for the frame of their input", function()
	local button, box = build.button("A", { 0, 0, 100, 100 }), build.new("TextBox", nil, { Position = V(0, 200) })
	test.click(button)
	test.eq(button.WasDoubleClicked, false)
	test.click(button)
	test.eq(button.WasDoubleClicked, true)
	test.down("MouseRight")
	test.up("MouseRight")
	test.eq({ button.WasDoubleClicked, button.WasRightClicked }, { false, true })

	test.down()
	test.eq(button.IsDragging, false)
	test.move(60, 60)
	test.eq(button.IsDragging, true)
	test.up()
	test.eq(button.IsDragging, false)

	test.click(box)
	test.type("a")
	test.eq({ box.WasChanged, box.WasSubmitted }, { true, false })
	test.key("Enter")
	test.eq({ box.WasChanged, box.WasSubmitted }, { false, true })
end)
