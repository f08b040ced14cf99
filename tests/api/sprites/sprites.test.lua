local make = require("./make")
local RED, GREEN, BLUE, WHITE = make.RED, make.GREEN, make.BLUE, make.WHITE
local v = Vector2.new

local QUARTERS = "assets/quarters.png"

test.case("a sprite is placed from its parent, through folders, and WorldPosition is from the root", function()
	local ship = make.new("Sprite", { Position = v(100, 100), Rotation = 90, Scale = 2 })
	local gun = make.box(20, 0, 10, 10, { Color = RED }, Instance.new("Folder", ship))
	test.near(gun.WorldPosition, v(100, 140))
	test.near(test.pixel(108, 148), RED)

	gun.WorldPosition = v(60, 100)
	test.near(gun.Position, v(0, 20))
	Tween.TweenProperty(gun, "WorldPosition", v(100, 100), 0.5)
	test.step(31)
	test.near(gun.Position, v(0, 0))
end)

test.case("Scale reads as it was written, and tweens from a number to a vector", function()
	local sprite = make.box(100, 100, 10, 10, { Color = RED })
	test.eq(sprite.Scale, 1)

	Tween.TweenProperty(sprite, "Scale", v(5, 1), 1)
	test.step(30)
	test.near(sprite.Scale, v(3, 1), 0.1)
	test.near(test.pixel(113, 100), RED)
	assert(test.pixel(100, 107) ~= RED, "it is drawn too far")
end)

test.case("an image is drawn at its own size, or a cell's, about its AnchorPoint, and flips in place", function()
	local half = Assets.Size(QUARTERS) / 2
	local label = make.new("ImageLabel", { Image = QUARTERS, Position = v(300, 100), Size = half * 2 }, screen)
	local sprite = make.new("Sprite", { Image = QUARTERS, Position = v(100, 100), AnchorPoint = v(0, 0) })

	local function isLikeLabel()
		for _, at in { half / 2, half * v(1.5, 0.5), half * 1.5, half * 2.5 } do
			test.near(test.pixel(100 + at.X, 100 + at.Y), test.pixel(300 + at.X, 100 + at.Y))
		end
	end
	isLikeLabel()

	sprite.FlipX, label.FlipX = true, true
	isLikeLabel()

	sprite.SheetSize, sprite.Cell, label.SheetSize, label.Cell, label.Size = v(2, 2), 6, v(2, 2), 6, half
	isLikeLabel()
end)

test.case("Flash whitens, Transparency fades, and blend modes add and multiply", function()
	make.box(100, 100, 100, 100, { Color = Color3.new(0.5, 0.5, 0) })
	local top = make.box(100, 100, 20, 20, { Color = Color3.new(0.5, 0, 1) })

	for mode, expected in
		{ Normal = Color3.new(0.5, 0, 1), Add = Color3.new(1, 0.5, 1), Multiply = Color3.new(0.25, 0, 0) }
	do
		top.BlendMode = mode
		test.near(test.pixel(100, 100), expected, 0.01)
	end

	top.BlendMode, top.Flash, top.Transparency = "Normal", 1, 0.5
	test.near(test.pixel(100, 100), Color3.new(0.75, 0.75, 0.5), 0.01)
end)

test.case("siblings draw by ZIndex, then by height under YSort, then as added", function()
	local low, high = make.box(100, 105, 40, 40, { Color = RED }), make.box(100, 100, 40, 40, { Color = GREEN })
	test.near(test.pixel(100, 100), GREEN)
	World2D.YSort = true
	test.near(test.pixel(100, 100), RED)
	high.ZIndex = 1
	test.near(test.pixel(100, 100), GREEN)

	local shadow = make.box(0, 0, 60, 60, { Color = BLUE, ZIndex = -1 }, high)
	test.near(test.pixel(100, 100), GREEN)
	shadow.ZIndex = 0
	test.near(test.pixel(100, 100), BLUE)

	high.Visible = false
	test.near(test.pixel(100, 100), RED)
	low:Destroy()
	test.near(test.pixel(100, 100), test.pixel(600, 600))
end)

test.case("YSort orders a crowd", function()
	local random, lowest = Random.new(1), nil
	World2D.YSort = true

	for _ = 1, 600 do
		local sprite = make.box(100, random:NextNumber(-3000, 3000), 10, 8000, { Color = RED })
		lowest = if lowest and lowest.Position.Y > sprite.Position.Y then lowest else sprite
	end
	lowest.Color = GREEN
	test.near(test.pixel(100, 100), GREEN)
end)

test.case("the 2D world is under the UI, and sprites count against no node limit", function()
	for index = 1, 20000 do
		make.box(index % 1000, 100, 4, 4, { Color = RED })
	end
	make.new("Frame", { Size = v(200, 200), BackgroundColor3 = BLUE }, screen)

	test.near(test.pixel(100, 100), BLUE)
	test.near(test.pixel(300, 100), RED)
	test.eq(test.log(), "")
end)

test.case("an anchored sprite travels and turns by its velocity, in game time", function()
	local bullet = make.box(0, 0, 4, 4, { Velocity = v(120, 0), AngularVelocity = 90 })
	test.step(30)
	test.near(bullet.Position, v(60, 0), 0.01)
	test.near(bullet.Rotation, 45, 0.01)

	game.TimeScale = 0
	test.step(30)
	test.near(bullet.Position, v(60, 0), 0.01)
end)

test.case("a property of another kind is refused, with the reason", function()
	local sprite = make.new("Sprite")
	for message, write in
		{
			["a sprite has no Gui properties"] = { sprite, "Text", "a" },
			["a sprite has no 3D properties"] = { sprite, "Orientation", Vector3.one },
			["Position expects Vector2, got UDim2"] = { sprite, "Position", UDim2.new() },
			["only the entities of the 2D world"] = { Instance.new("Frame"), "Flash", 1 },
			["NaN or infinite"] = { sprite, "Position", v(0 / 0, 0) },
			["SolidCells expects an array of whole numbers"] = { make.new("TileMap"), "SolidCells", { 1.5 } },
		}
	do
		test.fails(function()
			write[1][write[2]] = write[3]
		end, message)
	end
end)

test.case("a game's own prefab and global keep a new built-in name", function()
	test.write("prefabs/Sprite.ron", '(Prefab: "TextLabel", Text: "mine")')
	test.write("own.client.lua", "print(Draw, World2D) Draw, World2D = 1, 2")
	test.eq(Instance.new("Sprite").Text, "mine")
	assert(string.find(test.log(), "nil%s+nil"))

	test.write("passes.lua", "return table.pack(Draw, World2D, Assets, 1)")
	test.eq(require("../passes"), table.pack(game.Draw, game.World2D, game.Assets, 1))
end)

test.case("a scene's sprites go under World2D, and a save changes them in place", function()
	local scene = '[(Prefab: "Sprite", Name: "Box", Position: (50, 50), Size: (20, 20), Scale: (2, 1), Color: "%s")]'
	test.write("scenes/main.ron", string.format(scene, "#ff0000"))
	local box = World2D:FindFirstChild("Box")
	test.near(test.pixel(68, 50), RED)

	test.write("scenes/main.ron", string.format(scene, "#00ff00"))
	test.eq(box.Color, GREEN)
end)

test.case("Draw paints over the sprites, for one frame", function()
	make.box(100, 100, 200, 200, { Color = WHITE })
	Draw.Rect(10, 10, 20, 20, RED)
	Draw.Circle(100, 20, 10, "#00ff00")
	Draw.Line(0, 60, 200, 60, BLUE, 4)
	Draw.Polygon({ v(10, 100), v(90, 100), v(90, 180), v(50, 110), v(10, 180) }, RED)
	Draw.Text("I", 120, 100, BLUE, 80)

	for at, color in
		{
			[v(29, 29)] = RED,
			[v(31, 29)] = WHITE,
			[v(105, 25)] = GREEN,
			[v(108, 28)] = WHITE,
			[v(150, 61)] = BLUE,
			[v(15, 150)] = RED,
			[v(50, 150)] = WHITE,
			[v(131, 150)] = BLUE,
		}
	do
		test.near(test.pixel(at.X, at.Y), color, 0.02)
	end

	test.step()
	test.near(test.pixel(20, 20), WHITE)
end)

test.case("Draw.Sprite centres, turns and tints a cell", function()
	test.write("a.aseprite", make.aseprite({ { RED, 100 }, { WHITE, 100 } }, {}))
	Draw.Sprite("a.aseprite", 50, 50)
	Draw.Sprite("a.aseprite", 100, 100, 1, 90, v(10, 1), GREEN)

	test.near(test.pixel(48, 51), RED)
	test.near(test.pixel(100, 118), GREEN)
	assert(test.pixel(104, 100) ~= GREEN, "it is drawn too far")
end)

test.case("a billboard follows its sprite and the camera, takes clicks, and is under the other UI", function()
	local sprite = make.box(200, 200, 10, 10)
	local board = make.new("BillboardGui", { WorldSize = v(40, 20), WorldOffset = v(0, -30) }, sprite)
	local button =
		make.new("Frame", { Size = UDim2.fromScale(1, 1), BackgroundColor3 = RED, UIClickable = true }, board)
	local clicks = make.record(button.Activated)
	test.near(test.pixel(218, 178), RED)

	sprite.Position = v(10, 30)
	World2D.Camera.Position, World2D.Camera.Zoom = v(0, 0), 2
	test.near(test.pixel(640 + 58, 360 + 18), RED)
	test.click(660, 360)
	test.eq(#clicks, 1)

	make.new("Frame", { Position = v(650, 350), Size = v(20, 20), BackgroundColor3 = BLUE }, screen)
	test.near(test.pixel(660, 360), BLUE)
	sprite.Visible = false
	assert(test.pixel(698, 378) ~= RED, "it is still there")
end)

test.case("a sound at a sprite is panned across the view, and fades outside it", function()
	local sprite = make.box(1280, 360, 10, 10)
	local sound = Sound.Play("assets/tone.ogg", { At = sprite, Loop = true })
	assert(sound.Pan > 0.5 and sound.Loudness == 1, "it is not loud and on the right")

	sprite.Position = v(-640, 360)
	test.step()
	assert(sound.Pan < -0.5, "it is not on the left")
	test.near(sound.Loudness, 0.25)
end)

test.case("a label under a sprite, or a sprite outside World2D, is warned of once", function()
	local sprite = make.new("Sprite", {})
	Instance.new("ParticleEmitter", screen)
	Instance.new("TextLabel", Instance.new("BillboardGui", sprite))
	test.eq(test.log(), "")

	Instance.new("TextLabel", sprite)
	Instance.new("TextLabel", sprite)
	sprite.Parent = screen
	test.eq(select(2, string.gsub(test.log(), "inside a BillboardGui", "")), 1)
	assert(string.find(test.log(), "only under World2D"))
end)

test.case("in a scene, a sprite's child that names no prefab is a sprite", function()
	test.write(
		"scenes/main.ron",
		'(Prefab: "Sprite", Children: [(Position: (20, 20), Size: (9, 9), Color: "#ff0000")])'
	)
	test.near(test.pixel(20, 20), RED)
end)
