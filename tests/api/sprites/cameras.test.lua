local make = require("./make")
local RED, GREEN = make.RED, make.GREEN
local v = Vector2.new

test.case("until it is placed, the camera keeps (0, 0) at the top left", function()
	local camera = World2D.Camera
	test.eq(camera.Position, v(640, 360))
	camera.Zoom = 2
	test.near(camera:ToWindow(v(10, 20)), v(20, 40))

	camera.Position, camera.Rotation = v(100, 100), 90
	test.near(camera:ToWindow(v(100, 110)), v(660, 360))
	test.near(camera:ToWorld(v(660, 360)), v(100, 110))
end)

test.case("it follows its subject, trails it by Smoothing, and stays in Bounds", function()
	local camera, hero = World2D.Camera, make.box(1000, 1000, 10, 10)
	camera.Subject, camera.Smoothing = hero, 0.5
	test.near(camera.Position, v(1000, 1000))

	hero.Position = v(1100, 1000)
	test.step(30)
	test.near(camera.Position, v(1100 - 100 / math.exp(1), 1000), 0.1)

	camera.Smoothing, camera.Bounds = 0, Rect.new(0, 0, 1500, 400)
	test.near(camera.Position, v(1500 - 640, 200))
end)

test.case("DesignSize fits the window, and PixelPerfect rounds the scale down", function()
	local camera = World2D.Camera
	camera.DesignSize = v(400, 200)
	test.near(camera:ToWindow(v(10, 0)).X, 32)
	camera.PixelPerfect = true
	test.near(camera:ToWindow(v(10, 0)).X, 30)
end)

test.case("a shake moves the picture and not the aim, even while time is stopped, and ends", function()
	make.box(100, 100, 4, 4, { Color = RED })
	game.TimeScale = 0
	World2D.Camera:Shake(50, 0.5)
	test.step()
	assert(test.pixel(100, 100) ~= RED, "it is still there")
	test.near(World2D.Camera:ToWorld(v(100, 100)), v(100, 100))

	test.step(30)
	test.near(test.pixel(100, 100), RED)
end)

test.case("Parallax scrolls a subtree by a share of the camera's move", function()
	make.box(0, 0, 10, 10, { Color = RED }, make.new("Sprite", { Parallax = v(0.25, 0) }))
	World2D.Camera.Position = v(400, 5000)
	test.near(test.pixel(540, 360), RED)
end)

test.case("a viewport shows what its own camera sees, inside its rectangle", function()
	local sprite = make.box(5000, 0, 100, 100, { Color = RED })
	local camera = Instance.new("Camera2D")
	local view = make.new("Viewport", { Position = v(100, 100), Size = v(200, 100), Camera = camera }, screen)
	camera.Position, camera.Zoom = v(5000, 0), 0.5

	test.eq(view.Camera, camera)
	test.near(test.pixel(220, 150), RED)
	test.near(test.pixel(230, 150), test.pixel(600, 600))
	test.near(camera:ToWorld(v(220, 150)), v(5040, 0))

	sprite.Color, camera.Zoom = GREEN, 10
	test.near(test.pixel(298, 198), GREEN)
	test.near(test.pixel(302, 198), test.pixel(600, 600))
	test.fails(function()
		view.Camera = sprite
	end, "Camera expects a camera")
end)
