-- quarters.png is 8 by 8: red and green over blue and clear. frame.png is 6 by 6: a green border of 2
-- with a red top left corner, round a blue middle. checks.png is 300 by 300 checks of one texel, beside
-- as much red. stripes.png is black, with every eighth column white.
local build = require("./build")

local BLACK, WHITE = Color3.new(0, 0, 0), Color3.new(1, 1, 1)
local RED, GREEN, BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)

local function image(name, width, height, properties)
	local node = build.sized(nil, width, height, properties)
	node.Image = `assets/{name}`
	return node
end

local function shows(expected)
	for _, sample in expected do
		test.near(test.pixel(sample[1], sample[2]), sample[3], 0.02)
	end
end

test.case("JPEG and WebP show as PNG does", function()
	for _, name in { "quarters.jpg", "quarters.webp" } do
		local node = image(name, 64, 64)
		shows({ { 8, 8, RED }, { 56, 8, GREEN }, { 8, 56, BLUE } })
		node:Destroy()
	end
end)

test.case("a cell fills its node to the very edge, and cells count along the rows", function()
	local node = image("quarters.png", 100, 100, { SheetSize = Vector2.new(2, 2) })

	for cell, color in { [0] = RED, GREEN, BLUE, BLACK, RED } do
		node.Cell = cell
		shows({ { 0, 0, color }, { 99, 0, color }, { 0, 99, color }, { 99, 99, color } })
	end

	node.ImageRect = Rect.new(4, 0, 8, 2)
	shows({ { 0, 99, GREEN } })
end)

test.case("the manifest gives an image its sheet, and a save of it shows", function()
	local node = image("quarters.png", 100, 100, { Cell = 1 })
	test.write("game.toml", '[sheets]\n"assets/quarters.png" = [2, 2]')
	test.eq(node.SheetSize, Vector2.new(2, 2))
	shows({ { 0, 99, GREEN } })

	test.write("game.toml", '[sheets]\n"assets/quarters.png" = [1, 2]')
	shows({ { 0, 0, BLUE } })

	node.SheetSize = Vector2.one
	shows({ { 0, 0, RED } })
end)

test.case("a slice keeps its borders, which shrink only when they would overlap", function()
	local node = image("frame.png", 200, 100, { ScaleType = "Slice", SliceBorder = 2, TexelSize = 5 })
	shows({ { 9, 9, RED }, { 10, 9, GREEN }, { 10, 10, BLUE }, { 189, 89, BLUE }, { 190, 89, GREEN } })

	node.FlipX = true
	shows({ { 190, 9, RED }, { 9, 9, GREEN } })

	node.FlipX, node.Size = false, UDim2.fromOffset(200, 10)
	shows({ { 4, 4, RED }, { 5, 4, GREEN }, { 4, 5, GREEN } })
end)

test.case("a turned slice shows no seam", function()
	build.sized(nil, 300, 300, { BackgroundColor3 = WHITE })
	local node = image("frame.png", 100, 100, { ScaleType = "Slice", SliceBorder = 2, TexelSize = 15 })
	node.Position, node.Rotation, node.ImageColor3 = UDim2.fromOffset(50, 50), 17, BLACK

	for x = 60, 140 do
		shows({ { x, 100, BLACK } })
	end
end)

test.case("tiles repeat from the top left, and round with the corner", function()
	image("quarters.png", 100, 100, { ScaleType = "Tile", TexelSize = 2, CornerRadius = 20 })
	shows({ { 34, 18, RED }, { 42, 18, GREEN }, { 34, 26, BLUE }, { 50, 34, RED }, { 1, 1, BLACK } })
end)

test.case("Fit leaves margins and Crop cuts them off", function()
	local node = image("quarters.png", 200, 100, { ScaleType = "Fit" })
	shows({ { 49, 10, BLACK }, { 50, 10, RED }, { 149, 10, GREEN }, { 150, 10, BLACK } })

	node.ScaleType, node.ResampleMode = "Crop", "Pixelated"
	shows({ { 0, 49, RED }, { 0, 50, BLUE }, { 0, 99, BLUE }, { 0, 100, BLACK }, { 199, 0, GREEN } })
end)

test.case("flips mirror the image", function()
	local node = image("quarters.png", 64, 64, { FlipX = true })
	shows({ { 8, 8, GREEN }, { 56, 56, BLUE } })

	node.FlipY = true
	shows({ { 56, 8, BLUE }, { 56, 56, RED } })
end)

test.case("pixel art has only its own colours, at any scale", function()
	test.resize(640, 360, 1.25)
	image("quarters.png", 51, 51, { ResampleMode = "Pixelated" })

	for x = 0, 63 do
		shows({ { x, 5, if x < 32 then RED else GREEN } })
	end
end)

test.case("an image drawn small is its average, with nothing of the next cell", function()
	local node = image("checks.png", 1, 1, { SheetSize = Vector2.new(2, 1) })

	for _, side in { 7, 37, 140, 170 } do
		node.Size = UDim2.fromOffset(side, side)
		for x = side - 6, side - 1 do
			test.near(test.pixel(x, x), WHITE / 2, 0.1)
		end
	end

	node.Image, node.SheetSize, node.Size = "assets/stripes.png", nil, UDim2.fromOffset(13, 13)
	for x = 0, 12 do
		test.near(test.pixel(x, 5), WHITE / 8, 0.03)
	end
end)

test.case("a cell of an image too large for the atlas is found", function()
	image("checks.png", 400, 400, { SheetSize = Vector2.new(2, 1), Cell = 1 })
	shows({ { 0, 0, RED }, { 399, 399, RED } })
end)

test.case("a broken image warns once, and a broken save keeps the old picture", function()
	image("quarters.png", 64, 64)
	test.step()
	test.write("assets/quarters.png", "not a picture")
	test.step(3)

	shows({ { 8, 8, RED } })
	test.eq(build.timesLogged("assets/quarters.png is not a PNG, JPEG or WebP"), 1)
end)
