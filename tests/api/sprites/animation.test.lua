local make = require("./make")
local RED, GREEN, BLUE = make.RED, make.GREEN, make.BLUE
local v = Vector2.new

local FRAMES = { { RED, 100 }, { GREEN, 200 }, { BLUE, 100 } }
local TAGS = { { "walk", 0, 2 }, { "hit", 1, 2, 1, 1 }, { "rest", 0, 0 } }

local function hero()
	test.write("hero.aseprite", make.aseprite(FRAMES, TAGS))
	return make.new("Sprite", { Image = "hero.aseprite", Position = v(50, 50) })
end

local function cellsOver(sprite, times)
	local cells = {}
	for _ = 1, times do
		test.step(3)
		table.insert(cells, sprite.Cell)
		test.step(3)
	end
	return cells
end

test.case("a tag loops with its frames' durations, and playing it again does not restart it", function()
	local sprite = hero()
	test.eq(sprite:GetAnimations(), { "walk", "hit", "rest" })
	sprite:PlayAnimation("walk")
	test.eq(cellsOver(sprite, 2), { 0, 1 })

	sprite:PlayAnimation("walk")
	test.near(test.pixel(51, 51), GREEN)
	test.eq(cellsOver(sprite, 3), { 1, 2, 0 })

	sprite:StopAnimation()
	test.eq({ sprite:ActiveAnimation(), unpack(cellsOver(sprite, 3)) }, { nil, 1, 1, 1 })
end)

test.case("a tag that repeats once ends, and the idle one takes over", function()
	local sprite = hero()
	local ended = make.record(sprite.AnimationEnded)
	sprite.IdleAnimation = "rest"
	sprite:PlayAnimation("hit", 0, 0.5)

	test.eq(cellsOver(sprite, 7), { 2, 2, 1, 1, 1, 1, 0 })
	test.eq({ ended, sprite:ActiveAnimation() }, { { "hit" }, "rest" })
end)

test.case("the server's animation plays on each client with no traffic, and a late joiner is in step", function()
	test.write("hero.aseprite", make.aseprite(FRAMES, TAGS))
	test.server([[
		local sprite = Instance.new("Sprite", World2D)
		sprite.Image = "hero.aseprite"
		sprite:PlayAnimation("walk")
	]])
	test.step(9)
	test.eq(World2D:FindFirstChild("Sprite").Cell, 1)

	local late = test.join()
	test.step(24)
	test.eq(late:run('return World2D:FindFirstChild("Sprite").Cell'), 1)
	test.eq(late:run('return World2D:FindFirstChild("Sprite"):ActiveAnimation()'), "walk")
end)

test.case("an exported sheet's trimmed frames are put back, in the file's order", function()
	local half = Assets.Size("assets/quarters.png").X / 2
	local function frame(x)
		return `\{"frame": \{"x": {x}, "y": 0, "w": {half}, "h": {half}}, "duration": 100,`
			.. `"spriteSourceSize": \{"x": {half}, "y": 0}, "sourceSize": \{"w": {half * 2}, "h": {half}}}`
	end
	test.write(
		"assets/a.json",
		`\{"frames": \{"z": {frame(half)}, "a": {frame(0)}}, "meta": \{"image": "quarters.png",`
			.. '"frameTags": [{"name": "once", "from": 0, "to": 1, "direction": "forward", "repeat": "1"}]}}'
	)

	make.new("Sprite", { Image = "assets/quarters.png", Position = v(300, 100), AnchorPoint = v(0, 0) })
	local sprite = make.new("Sprite", { Image = "assets/a.json", Position = v(100, 100), AnchorPoint = v(0, 0) })
	test.near(test.pixel(100 + half * 1.5, 100 + half / 2), test.pixel(300 + half * 1.5, 100 + half / 2))
	test.near(test.pixel(100 + half / 2, 100 + half / 2), test.pixel(600, 600))

	sprite:PlayAnimation("once")
	test.step(20)
	test.near(test.pixel(100 + half * 1.5, 100 + half / 2), test.pixel(300 + half / 2, 100 + half / 2))
end)

test.case("a saved sheet shows at once, and mistakes are named", function()
	local sprite = hero()
	test.near(test.pixel(50, 50), RED)
	test.write("hero.aseprite", make.aseprite({ { BLUE, 100 } }, { { "walk", 0, 0 } }))
	test.near(test.pixel(50, 50), BLUE)

	test.fails(function()
		sprite:PlayAnimation("wlak")
	end, "no animation wlak; did you mean walk?")

	test.write("bad.aseprite", string.sub(make.aseprite(FRAMES, TAGS), 1, 150))
	sprite.Image = "bad.aseprite"
	test.fails(function()
		sprite:PlayAnimation("walk")
	end, "bad.aseprite is not an Aseprite sheet that can be read")
end)
