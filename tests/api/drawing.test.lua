local build = require("./build")

local BLACK, WHITE = Color3.new(0, 0, 0), Color3.new(1, 1, 1)
local RED, GREEN, BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)

local function plate(place, color, parent)
	return build.at(parent, place, { BackgroundColor3 = color })
end

local function shows(x, y, color)
	test.near(test.pixel(x, y), color)
end

-- The box round every pixel that is not black, and how much red there is in it.
local function ink(width, height)
	local low, high, total = Vector2.new(width, height), Vector2.zero, 0
	for y = 0, height - 1 do
		for x = 0, width - 1 do
			local red = test.pixel(x, y).R
			total += red
			if red > 0.5 then
				low, high = vector.min(low, Vector2.new(x, y)), vector.max(high, Vector2.new(x + 1, y + 1))
			end
		end
	end
	return Rect.new(low, high), total
end

test.case("a plate covers exactly its own pixels", function()
	plate({ 10, 10, 20, 20 }, RED)
	shows(10, 10, RED)
	shows(29, 29, RED)
	shows(9, 10, BLACK)
	shows(30, 29, BLACK)
end)

test.case("a node draws its plate, image, stroke and children in that order", function()
	local node = plate({ 0, 0, 64, 64 }, WHITE)
	node.Image, node.BorderColor3, node.BorderSizePixel = "assets/quarters.png", "#ffff00", 4
	plate({ 0, 0, 2, 2 }, BLUE, node)

	shows(1, 1, BLUE)
	shows(3, 3, Color3.new(1, 1, 0))
	shows(10, 10, RED)
	shows(54, 54, WHITE)
end)

test.case("roots draw by ZIndex, then in the order made", function()
	local first, second = Instance.new("ScreenGui", game.Overlay), Instance.new("ScreenGui", game.Overlay)
	plate({ 0, 0, 9, 9 }, GREEN, second)
	plate({ 0, 0, 9, 9 }, RED, first)
	shows(4, 4, GREEN)
	first.ZIndex = 1
	shows(4, 4, RED)
end)

test.case("Opacity multiplies into each layer below it", function()
	local parent = build.part(nil, { Opacity = 0.5 })
	plate({ 0, 0, 9, 9 }, WHITE, parent).BackgroundTransparency = 0.5
	shows(4, 4, WHITE * 0.25)
end)

test.case("clips nest, and a corner rounds them", function()
	local outer = build.sized(nil, 100, 100, { ClipsDescendants = true, CornerRadius = 40 })
	local inner = build.at(outer, { -50, 0, 120, 200 }, { ClipsDescendants = true })
	plate({ 0, 0, 500, 500 }, RED, inner)

	shows(50, 50, RED)
	shows(5, 5, BLACK)
	shows(75, 50, BLACK)
	shows(50, 105, BLACK)
end)

test.case("a turned subtree takes its clip with it", function()
	local window = build.at(nil, { 100, 100, 100, 20 }, { ClipsDescendants = true, Rotation = 90 })
	plate({ -99, -99, 149, 500 }, RED, window)
	shows(150, 70, RED)
	shows(150, 150, BLACK)
	shows(120, 100, BLACK)
end)

test.case("cells that touch leave no gap and no overlap at awkward scales", function()
	local row = build.at(nil, { 0.3, 0, 200, 10 }, { Axis = "Horizontal" })
	for _ = 1, 13 do
		build.part(row, { SizeModeX = 2, SizeModeY = 2, BackgroundColor3 = WHITE, BackgroundTransparency = 0.5 })
	end

	for _, scale in { 1, 1.17, 1.25, 1.5, 2.75 } do
		test.resize(220, 20, scale)
		for x = 1, 199 * scale do
			shows(x, 3, WHITE / 2)
		end
	end
end)

test.case("an image is tinted, and upright", function()
	local node = build.sized(nil, 64, 64, { Image = "assets/quarters.png", ImageColor3 = Color3.new(0.5, 1, 1) })
	shows(8, 8, RED / 2)
	shows(56, 8, GREEN)
	shows(8, 56, BLUE)
	node.ImageTransparency = 0.5
	shows(8, 56, BLUE / 2)
end)

test.case("a sprite has no dark rim where it fades into clear texels", function()
	plate({ 0, 0, 200, 200 }, BLUE).Image = "assets/quarters.png"
	for x = 50, 150 do
		shows(x, 180, BLUE)
	end
end)

test.case("an image too large for the atlas draws beside one that is in it", function()
	build.sized(nil, 60, 10, { Image = "assets/wide.png" })
	build.at(nil, { 0, 20, 64, 64 }, { Image = "assets/quarters.png" })
	shows(5, 5, GREEN)
	shows(55, 5, BLUE)
	shows(5, 25, RED)
end)

test.case("a missing image is blank, and warns once with the near match", function()
	for _ = 1, 2 do
		build.sized(nil, 9, 9, { Image = "assets/Quarters.png" })
		test.step()
	end
	shows(2, 2, BLACK)
	test.eq(build.timesLogged("the game has assets/quarters.png (paths match case)"), 1)

	Instance.new("ImageLabel", screen).Image = "unsized.png"
	test.step(2)
	test.eq(build.timesLogged("unsized.png not found"), 1)
end)

test.case("a capital is as tall as the font says, at any scale", function()
	-- Inter's capitals are 2048/2816 of an em.
	build.new("TextLabel", nil, { Text = "H", TextSize = 44 })
	for _, scale in { 1, 1.5 } do
		test.resize(50, 60, scale)
		test.near(ink(50 * scale, 60 * scale).Height, 32 * scale, 1)
	end
end)

test.case("small text has the same weight as large", function()
	local label = build.new("TextLabel", nil, { Text = "Hag", TextSize = 72 })
	local _, large = ink(150, 90)
	label.TextSize = 12
	local _, small = ink(30, 20)
	test.near(small * 36 / large, 1, 0.08)
end)

test.case("text aligns inside its padding", function()
	local label = build.sized(nil, 100, 60, { Text = "H", TextSize = 22, Padding = Rect.new(20, 0, 0, 0) })
	label.TextXAlignment, label.TextYAlignment = "Center", "Center"
	local box = ink(100, 60)
	test.near((box.Min + box.Max) / 2, Vector2.new(60, 30), 1)
end)

test.case("a wide stroke is an even band round the glyph, and not a box", function()
	local label = build.at(nil, { 30, 0, 90, 120 }, { Text = "O", TextSize = 100 })
	local bare = ink(140, 120)
	label.TextStrokeColor3, label.TextStrokeWidth = RED, 15
	local stroked = ink(140, 120)

	test.near(stroked.Min, bare.Min - Vector2.one * 15, 1)
	test.near(stroked.Max, bare.Max + Vector2.one * 15, 1)
	shows(stroked.Min.X + 8, stroked.Min.Y + 8, BLACK)
end)

test.case("a window with no size is survived", function()
	plate({ 0, 0, 9, 9 }, RED)
	test.resize(0, 0)
	test.resize(20, 20)
	shows(4, 4, RED)
end)

test.case("a wide focus ring shows though its node is out of sight", function()
	Styles.Define("FocusRing", { BorderSizePixel = 40, BorderColor3 = "#ff0000" })
	local holder = build.at(nil, { -45, 100, 20, 20 })
	Focus.Current = build.sized(holder, 20, 20, { UIClickable = true })
	test.step()
	test.near(test.pixel(5, 110), Color3.new(1, 0, 0))
end)
