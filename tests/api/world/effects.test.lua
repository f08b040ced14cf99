local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

local TINT = [[
struct Params { tint: vec3f, cut: f32 }
fn shade(pixel: Pixel, params: Params) -> vec4f {
	return vec4f(params.tint, select(pixel.color.a, 0.0, pixel.point.y > params.cut));
}]]

local SWAP = "fn shade(pixel: Pixel) -> vec4f { return source(vec2f(1.0 - pixel.uv.x, pixel.uv.y)); }"

local function emitterAt(position)
	local holder = Instance.new("Group", World)
	holder.Position = position
	return Instance.new("ParticleEmitter", holder), holder
end

test.case("a part's shader takes its own attributes, may cut it, and reloads", function()
	test.write("tint.wgsl", TINT)
	stage.faceOrigin()
	local left = stage.part(V(-4, 0, 0), V(4, 4, 0.1), { Shader = "tint.wgsl" })
	local right = stage.part(V(4, 0, 0), V(4, 4, 0.1), { Shader = "tint.wgsl" })

	left.attr.tint, right.attr.tint, right.attr.cut = stage.RED, stage.GREEN, 9
	test.eq({ stage.hue(496, 390), stage.hue(496, 330), stage.hue(784, 330) }, { "red", "none", "green" })
	left.attr.cut = 9
	test.eq(stage.hue(496, 330), "red")

	test.write("tint.wgsl", (string.gsub(TINT, "params.tint", "params.tint.zxy")))
	test.eq(stage.hue(496, 330), "green")
end)

test.case("a shader reads a part's picture elsewhere, or all that the camera shows", function()
	test.write("swap.wgsl", SWAP)
	stage.faceOrigin()
	local wall = stage.part(Vector3.zero, V(8, 8, 0.01), { Texture = "assets/quarters.png", Shader = "swap.wgsl" })
	test.eq({ stage.hue(568, 300), stage.hue(712, 300) }, { "green", "red" })

	wall.Position, World.Camera.Shader = V(-10, 0, 0), "swap.wgsl"
	test.eq({ stage.hue(928, 300), stage.hue(1072, 300) }, { "red", "green" })
end)

test.case("particles under a part move in metres, and parts hide them", function()
	stage.faceOrigin()
	local emitter = emitterAt(V(-5, 0, 0))
	test.eq({ emitter.Speed, emitter.ParticleSize, emitter.EmitDirection }, { 3, 0.2, Vector3.yAxis })

	emitter.Color, emitter.ParticleSize, emitter.Spread, emitter.Lifetime = stage.RED, 1, 0, 2
	emitter.Acceleration = V(20, 0, 0)
	emitter:Emit(3)
	test.step(60)
	test.eq({ emitter.ParticleCount, stage.hue(640 + 180, 360 - 108), stage.hue(460, 360) }, { 3, "red", "none" })

	emitter.Acceleration = V(0, 0, 0)
	stage.part(V(-5, 3, 0.2), V(3, 3, 0.1), { Color = stage.BLUE })
	test.eq(stage.hue(460, 252), "blue")
	test.step(61)
	test.eq(emitter.ParticleCount, 0)
end)

test.case("a rate makes so many a second, which outlive their emitter", function()
	stage.faceOrigin()
	local emitter, holder = emitterAt(Vector3.zero)
	emitter.Rate, emitter.Speed, emitter.Lifetime, emitter.Color, emitter.ParticleSize = 30, 0, 5, stage.GREEN, 1
	test.step(60)
	test.eq(emitter.ParticleCount, 30)

	holder:Destroy()
	test.step(5)
	test.eq(stage.hue(640, 360), "green")
end)

test.case("a server's bursts show where their part was for each", function()
	stage.faceOrigin()
	test.server([[
		local holder = Instance.new("Group", World)
		local emitter = Instance.new("ParticleEmitter", holder)
		emitter.Speed, emitter.ParticleSize, emitter.Color = 0, 1, Color3.new(1, 0, 0)
		for _, x in { -5, 5 } do
			holder.Position = Vector3.new(x, 0, 0)
			emitter:Emit(1)
		end
	]])
	test.step(2)
	test.eq({ stage.hue(460, 360), stage.hue(640, 360), stage.hue(820, 360) }, { "red", "none", "red" })
end)

test.case("a viewport shows its own camera's view, which may follow a subject", function()
	stage.faceOrigin()
	stage.part(Vector3.zero, V(2, 2, 2), { Color = stage.RED })
	local far = stage.part(V(100, 0, 0), V(2, 2, 2), { Color = stage.GREEN })
	local viewport, camera = Instance.new("Viewport", screen), Instance.new("Camera")
	viewport.Size, viewport.Camera, camera.Position = Vector2.new(200, 200), camera, V(100, 0, 5)
	test.eq({ stage.hue(100, 100), stage.hue(640, 360) }, { "green", "red" })

	far.Position = V(200, 0, 0)
	test.eq(stage.hue(100, 100), "none")
	camera.Subject = far
	test.eq(stage.hue(100, 100), "green")

	-- With a background of its own, it has no sky.
	viewport.BackgroundColor3 = stage.BLUE
	test.eq({ stage.hue(10, 10), stage.hue(100, 100) }, { "blue", "green" })
	build.new("Frame", screen, { Size = Vector2.new(150, 150), BackgroundColor3 = stage.RED })
	test.eq(stage.hue(100, 100), "red")
end)

test.case("a camera under a part goes with it", function()
	local car = stage.part(V(5, 0, 0), Vector3.one, { Orientation = V(0, 90, 0) })
	local camera = Instance.new("Camera", car)
	camera.Position = V(0, 1, 4)
	test.near(camera.WorldPosition, V(9, 1, 0))
end)

test.case("the server's PlayAt reaches a client once, and not one who joins later", function()
	stage.faceOrigin()
	test.server([[Sound.PlayAt("assets/gone.ogg", Vector3.new(3, 0, 9), 0.5)]])
	test.step(90)
	test.eq(build.timesLogged("assets/gone.ogg"), 1)

	test.join()
	test.step(3)
	test.eq(build.timesLogged("assets/gone.ogg"), 1)
	test.fails(function()
		test.server("Sound.Play('assets/tone.ogg')")
	end, "only for client scripts")
	test.fails(function()
		test.server("Sound.PlayAt('assets/tone.ogg', Vector3.zero, 11)")
	end, "from 0 to 10")
end)
