local stage = require("./stage")

local V = Vector3.new

local function head(character)
	return character.Position + V(0, 0.648, 0)
end

test.case("it orbits behind the character, and the pad, the mouse and the wheel move it", function()
	stage.floor()
	local hero, camera = stage.enter(), World.Camera
	test.near(camera.Position - head(hero), 6 * V(0, math.sin(math.rad(20)), math.cos(math.rad(20))))

	test.rightStick(1, 0)
	test.step(35)
	test.rightStick(0, 0)
	test.near(camera.Orientation, V(-20, -90, 0), 0.1)
	stage.hold("W", 12)
	test.near(hero.Position.X, 1)

	test.move(600, 300)
	test.down("MouseRight")
	test.move(300, 400)
	test.up("MouseRight")
	test.near(camera.Orientation, V(-50, 0, 0), 0.1)

	test.wheel(200)
	assert((camera.Position - head(hero)).Magnitude > 8, "the wheel did not zoom out")
end)

test.case("it stays in front of a wall, and backs off when that goes", function()
	stage.floor()
	local hero = stage.enter()
	local wall = stage.shared("Wall", V(0, 5, 2.5), V(20, 10, 1))
	test.near(World.Camera.Position.Z, 1.8, 0.02)
	test.eq(Physics.Raycast(head(hero), World.Camera.Position - head(hero), hero), nil)

	wall.Transparency = 1
	test.step(30)
	test.near((World.Camera.Position - head(hero)).Magnitude, 6)
end)

test.case("a written Position holds until it is taken back, and any part can be the Subject", function()
	stage.floor()
	local hero, camera = stage.enter(), World.Camera
	camera.Position = V(0, 30, 0)
	stage.hold("D", 10)
	test.eq(camera.Position, V(0, 30, 0))

	camera.Position = nil
	test.step()
	test.near((camera.Position - head(hero)).Magnitude, 6)

	camera.Subject, camera.OrbitDistance = stage.part(V(50, 10, 0), V(1, 1, 1)), 3
	test.step()
	test.near((camera.Position - V(50, 10, 0)).Magnitude, 3)
	test.fails(function()
		test.server("return World.Camera")
	end, "client")
end)

test.case("the pointer's ray goes through what is drawn under it", function()
	stage.faceOrigin()
	local ball = stage.part(V(5, 5, 0), V(1, 1, 1), { Shape = "Sphere", Color = stage.RED })
	test.move(640 + 180, 360 - 180)

	local origin, direction = Input.PointerRay()
	test.eq(origin, V(0, 0, 10))
	test.near(direction.Unit, V(5, 5, -10).Unit, 1e-4)
	test.eq({ Physics.Raycast(origin, direction).Entity, stage.hue(820, 180) }, { ball, "red" })
	test.eq(World.Screen.AbsoluteSize, Vector2.new(1280, 720))
end)

test.case("a sound is fainter with distance, comes from its side, and follows its part", function()
	stage.faceOrigin()
	local radio = stage.part(V(16, 0, 10), V(1, 1, 1))
	local sound = Sound.Play("assets/tone.ogg", { At = radio, Loop = true, Volume = 0.8 })
	test.near(Vector2.new(sound.Loudness, sound.Pan), Vector2.new(0.2, 0.8))

	radio.Position = V(-2, 0, 10)
	test.step()
	test.near(Vector2.new(sound.Loudness, sound.Pan), Vector2.new(0.8, -0.8))

	World.Camera:LookAt(radio.Position)
	test.step()
	test.near(sound.Pan, 0)
end)
