local build = require("../build")

local V, RED, GREEN, BLUE = Vector2.new, Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)
local WHITE, BLACK = Color3.new(1, 1, 1), Color3.new(0, 0, 0)
local QUARTERS = "assets/quarters.jpg"

local function control(prefab, width, height, properties)
	local node = build.new(prefab, nil, properties)
	node.Position, node.Size, node.Padding, node.ResampleMode = V(0, 0), V(width, height), 0, "Pixelated"
	return node
end

-- Whether a rectangle is drawn as an ImageLabel of the same size draws the picture.
local function showsPicture(left, top, width, height)
	local model = build.at(nil, { 400, 400, width, height }, { Image = QUARTERS, ResampleMode = "Pixelated" })
	for _, share in { V(0.25, 0.25), V(0.75, 0.25), V(0.25, 0.75), V(0.75, 0.75) } do
		local x, y = math.floor(width * share.X), math.floor(height * share.Y)
		test.near(test.pixel(left + x, top + y), test.pixel(400 + x, 400 + y))
	end
	assert(test.pixel(400, 400) ~= test.pixel(399 + width, 399 + height), "the picture is plain")
	model:Destroy()
end

test.case("each piece of a control is drawn as its image, at its size", function()
	local slider = control("Slider", 200, 40, { ThumbImage = QUARTERS, ThumbSize = 20, Value = 0 })
	showsPicture(0, 10, 20, 20)
	slider.ThumbImage, slider.ThumbSize, slider.TrackImage, slider.TrackThickness = "0", 4, QUARTERS, 16
	showsPicture(0, 12, 200, 16)
	slider:Destroy()

	local toggle = control("Toggle", 80, 40, { KnobImage = QUARTERS, KnobInset = 4, Transition = 0 })
	showsPicture(4, 4, 32, 32)
	toggle.On = true
	test.step()
	showsPicture(44, 4, 32, 32)
	toggle.KnobImage, toggle.KnobInset, toggle.OnImage = "0", 20, QUARTERS
	showsPicture(0, 0, 80, 40)
	toggle:Destroy()

	local frame = control("ScrollingFrame", 100, 100, { ScrollBarImage = QUARTERS, ScrollBarThickness = 12 })
	build.sized(frame, 10, 200)
	showsPicture(88, 0, 12, 50)
	frame:Destroy()

	control("TextButton", 60, 40, { BackgroundImage = QUARTERS, Text = "", BorderSizePixel = 0 })
	showsPicture(0, 0, 60, 40)
end)

test.case("[slices] gives an image its borders wherever it is used, and a bar's fill keeps them", function()
	local function row(y)
		local colors = {}
		for x = 0, 99 do
			table.insert(colors, test.pixel(x, y))
		end
		return colors
	end
	local image = { Image = "assets/frame.png", ResampleMode = "Pixelated" }
	local model = build.at(nil, { 0, 100, 100, 40 }, image)
	model.ScaleType, model.SliceBorder = "Slice", 2
	build.at(nil, { 0, 200, 100, 40 }, image)
	control("ProgressBar", 400, 40, { FillImage = image.Image, Progress = 0.25 })
	assert(not pcall(test.eq, row(220), row(120)), "slices make no difference to this picture")

	test.write("game.toml", '[slices]\n"assets/frame.png" = 2')
	test.eq(row(220), row(120))
	test.eq(row(20), row(120))

	test.allowErrors()
	test.write("game.toml", '[slices]\n"assets/frame.png" = [1, 2]')
	assert(string.find(test.log(), "game.toml:2: assets/frame.png takes a width", 1, true), test.log())
end)

test.case("a bar fills each way, and round from the top", function()
	local bar = control("ProgressBar", 100, 100, { ProgressColor3 = RED, ProgressTrackColor3 = BLUE, CornerRadius = 0 })
	local function filled(mode, progress)
		bar.FillMode, bar.Progress = mode, progress
		local corners = ""
		for name, at in { V(80, 20), V(80, 80), V(20, 80), V(20, 20) } do
			corners ..= if test.pixel(at.X, at.Y) == RED then name else ""
		end
		return corners
	end

	test.eq({ filled("Right", 0.3), filled("Left", 0.3) }, { "34", "12" })
	test.eq({ filled("Up", 0.3), filled("Down", 0.3) }, { "23", "14" })
	for progress, corners in { [0] = "", [0.1] = "", [0.15] = "1", [0.5] = "12", [0.7] = "123", [1] = "1234" } do
		test.eq(filled("Radial", progress), corners)
	end
	bar.Direction = "RightToLeft"
	test.eq(filled("Right", 0.3), "12")
end)

test.case("a group fades as one picture, where Opacity fades each layer", function()
	local group = build.sized(nil, 100, 100, { BackgroundColor3 = RED, Opacity = 0.5 })
	local child = build.at(group, { 50, 50, 100, 100 }, { BackgroundColor3 = GREEN })
	test.near(test.pixel(75, 75), Color3.new(0.25, 0.5, 0))

	group.Opacity, group.GroupOpacity = 1, 0.5
	test.near(test.pixel(75, 75), GREEN / 2)
	test.near(test.pixel(25, 25), RED / 2)
	test.near(test.pixel(149, 149), GREEN / 2)

	child.GroupOpacity, child.BackgroundColor3, group.ClipsDescendants = 0.5, BLUE, true
	test.near(test.pixel(75, 75), (RED + BLUE) / 4)
	test.near(test.pixel(125, 125), BLACK)
	group.GroupOpacity = 0
	test.near(test.pixel(25, 25), BLACK)
end)

test.case("a backdrop is what is behind it under a Gaussian blur, and follows that as it changes", function()
	local half = build.sized(nil, 200, 200, { BackgroundColor3 = WHITE })
	local glass = build.at(nil, { 50, 50, 300, 100 }, { BackdropBlur = 10 })
	build.at(nil, { 190, 60, 20, 10 }, { BackgroundColor3 = RED })

	-- The normal distribution, at the pixels' centres.
	for radius, shares in { [10] = { 0.829, 0.48, 0.147 }, [2] = { 1, 0.401, 0 }, [40] = { 0.594, 0.495, 0.396 } } do
		glass.BackdropBlur = radius
		for index, share in shares do
			test.near(test.pixel(180 + 10 * index, 100).X, share, 0.02)
		end
	end
	test.eq({ test.pixel(199, 40), test.pixel(200, 40), test.pixel(200, 65) }, { WHITE, BLACK, RED })

	half.BackgroundColor3 = GREEN
	test.near(test.pixel(200, 100), GREEN * 0.495, 0.02)
end)

test.case("each corner has its own radius, which clips and takes clicks too", function()
	local card = build.sized(nil, 100, 100, { BackgroundColor3 = RED, CornerRadii = Rect.new(40, 0, 20, 0) })
	local function corners()
		return { test.pixel(8, 8), test.pixel(99, 0), test.pixel(97, 97), test.pixel(91, 91), test.pixel(0, 99) }
	end
	test.eq(corners(), { BLACK, RED, BLACK, RED, RED })

	card.ClipsDescendants = true
	local heard =
		build.diary(build.sized(card, 100, 100, { BackgroundColor3 = BLUE, UIClickable = true }), { "Activated" })
	test.eq(corners(), { BLACK, BLUE, BLACK, BLUE, BLUE })
	test.click(8, 8)
	test.click(98, 1)
	test.eq(#heard, 1)

	card.CornerRadius, card.CornerRadii = 30, nil
	test.eq({ card.CornerRadii, test.pixel(99, 0) }, { Rect.new(30, 30, 30, 30), BLACK })
	card.CornerRadii = Rect.new(0, 0, 0, 0)
	test.eq(test.pixel(99, 0), BLUE)
end)

test.case("Stretch scales each axis for drawing and for the pointer, and mirrors below zero", function()
	local node = build.at(
		nil,
		{ 100, 100, 100, 100 },
		{ BackgroundColor3 = RED, Stretch = V(2, 0.5), UIClickable = true }
	)
	build.sized(node, 50, 100, { BackgroundColor3 = BLUE })
	local heard = build.diary(node, { "Activated" })

	test.eq({ test.pixel(52, 150), test.pixel(247, 150), test.pixel(150, 122) }, { BLUE, RED, BLACK })
	test.click(150, 110)
	test.click(240, 150)
	test.eq(#heard, 1)

	node.Stretch, node.ClipsDescendants = V(-2, 0.5), true
	test.eq({ test.pixel(52, 150), test.pixel(247, 150) }, { RED, BLUE })
end)

test.case("a transition follows its curve", function()
	Styles.Define("Lamp", {
		BackgroundColor3 = BLACK,
		Transition = 1,
		TransitionCurve = "Quad",
		TransitionEase = "In",
		WhenHovered = { BackgroundColor3 = RED },
	})
	local lamp = build.sized(nil, 100, 100, { Style = "Lamp", UIClickable = true })
	test.step(2)
	test.move(50, 50)
	test.step(30)
	test.near(lamp.BackgroundColor3.X, 0.25, 0.03)
end)

test.case("the pixel theme draws every control from images that exist", function()
	Styles.Theme = "pixel"
	local list = build.sized(nil, 300, 600, { Axis = "Vertical", Spacing = 8, Padding = 8 })
	for _, prefab in { "TextButton", "Toggle", "Checkbox", "Slider", "ProgressBar", "TextBox", "Dropdown" } do
		local node, images = build.new(prefab, list), 0
		for _, name in { "BackgroundImage", "OnImage", "TrackImage" } do
			images += if node[name] ~= "0" and Assets.Size(node[name]).X > 0 then 1 else 0
		end
		assert(images > 0, prefab)
	end

	local logged = test.log()
	test.key("Tab")
	test.pixel(0, 0)
	test.step()
	test.eq(test.log(), logged)
end)
