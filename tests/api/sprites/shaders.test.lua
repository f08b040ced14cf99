local make = require("./make")
local RED, GREEN, BLUE, WHITE = make.RED, make.GREEN, make.BLUE, make.WHITE
local v = Vector2.new

local function shader(body, before)
	return `{before or ""}\nfn shade(pixel: Pixel) -> vec4f \{\n{body}\n}`
end

local INVERT = shader("return vec4f(1.0 - pixel.color.rgb, pixel.color.a);")

test.case("each field of Params is the attribute of that name, or zero, for each sprite", function()
	test.write(
		"a.wgsl",
		[[
		struct Params { tint: vec3f, amount: f32, steps: i32, unset: vec4f }
		fn shade(pixel: Pixel, params: Params) -> vec4f {
			return vec4f(mix(pixel.color.rgb, params.tint, params.amount * f32(params.steps)), 1.0) + params.unset;
		}
	]]
	)
	local first, second =
		make.box(50, 50, 20, 20, { Color = RED, Shader = "a.wgsl" }),
		make.box(90, 50, 20, 20, { Color = RED, Shader = "a.wgsl" })
	first.attr = { tint = BLUE, amount = 0.25, steps = 2 }
	test.near(test.pixel(50, 50), Color3.new(0.5, 0, 0.5), 0.01)
	test.near(test.pixel(90, 50), RED)

	second.attr = { tint = "#00ff00", amount = 1, steps = 1 }
	test.near(test.pixel(90, 50), GREEN)
end)

test.case("uv, position, time and source are as described, and a shader's names are its own", function()
	test.write(
		"a.wgsl",
		shader(
			"return vec4f(pixel.uv.x, pixel.position.y / 200.0, sample(pixel.time), 1.0);",
			"const time = 1.0; fn sample(view: f32) -> f32 { return view * time; }"
		)
	)
	make.box(100, 100, 100, 100, { Shader = "a.wgsl" })
	test.step(30)
	test.near(test.pixel(75, 100), Color3.new(0.25, 0.5, game.Time), 0.02)

	test.write("b.wgsl", shader("return source(1.0 - pixel.uv);"))
	make.box(300, 100, 40, 40, { Image = "assets/quarters.png" })
	make.box(400, 100, 40, 40, { Image = "assets/quarters.png", Shader = "b.wgsl" })
	test.near(test.pixel(390, 90), test.pixel(310, 110))
end)

test.case("it shades a tile map, a camera's whole view, and a node's subtree as one picture", function()
	test.write("a.wgsl", INVERT)
	local background = test.pixel(600, 600)
	make.level({ "#" }, { Color = RED, Shader = "a.wgsl" })
	test.near(test.pixel(8, 8), GREEN + BLUE)

	local node = make.new(
		"Frame",
		{ Position = v(100, 100), Size = v(100, 100), BackgroundColor3 = RED, Shader = "a.wgsl" },
		screen
	)
	make.new("Frame", { Size = v(50, 50), BackgroundColor3 = GREEN, BackgroundTransparency = 0.5 }, node)
	test.near(test.pixel(120, 120), Color3.new(0.5, 0.5, 1), 0.01)
	test.near(test.pixel(98, 120), background)

	World2D.Camera.Shader = "a.wgsl"
	test.near(test.pixel(8, 8), RED)
	test.near(test.pixel(600, 600), WHITE - background)
	test.near(test.pixel(180, 180), GREEN + BLUE)
end)

test.case("a save shows at once, and a broken one is logged with its line and changes nothing", function()
	test.write("a.wgsl", INVERT)
	make.box(50, 50, 20, 20, { Color = RED, Shader = "a.wgsl" })
	test.near(test.pixel(50, 50), GREEN + BLUE)

	test.write("a.wgsl", shader("return vec4f(0.0, 1.0, 0.0, 1.0);"))
	test.near(test.pixel(50, 50), GREEN)
	test.write("a.wgsl", shader("return colour;"))
	test.near(test.pixel(50, 50), GREEN)
	assert(string.find(test.log(), "a.wgsl:3: [^\n]*colour"))
end)

test.case("an endless loop is cut off, and a short one is not", function()
	test.write(
		"a.wgsl",
		shader(
			"var sum = 0.0; for (var i = 0; i < 8; i++) { sum += 0.125; } loop { /* { */ sum += 0.0; if sum < 0.0 { break; } } while sum > 0.0 { } return vec4f(0.0, sum, 0.0, 1.0);"
		)
	)
	make.box(50, 50, 4, 4, { Shader = "a.wgsl" })
	test.near(test.pixel(50, 50), GREEN)
end)

test.case("what could harm the player is refused", function()
	local doubling = "fn f0(x: f32) -> f32 { return x * x; }"
	for level = 1, 30 do
		doubling ..= ` fn f{level}(x: f32) -> f32 \{ return f{level - 1}(x) + f{level - 1}(x + 1.0); }`
	end

	local number = 0
	for message, source in
		{
			["no attributes"] = shader("return pixel.color;", "@group(0) @binding(0) var<uniform> secret: vec4f;"),
			["16,384 operations"] = shader("return vec4f(f30(pixel.time));", doubling),
			["4,096 bytes"] = shader("var many: array<f32, 1000000>; return vec4f(many[0]);"),
			["32 KiB"] = shader("return pixel.color;" .. string.rep(" ", 40000)),
			["brackets are limited"] = shader("return " .. string.rep("(", 5000)),
			["atlas"] = shader("return textureLoad(atlas, vec2u(0u), 0u, 0);"),
			["a shader needs fn shade"] = "",
			["bracket still open"] = "fn shade(",
			["shade must be"] = "fn shade(x: f32) -> f32 { return x; }",
		}
	do
		number += 1
		test.write(`{number}.wgsl`, source)
		make.box(50, 50, 20, 20, { Color = RED, Shader = `{number}.wgsl` })
		test.near(test.pixel(50, 50), RED)
		test.step()
		assert(string.find(test.log(), `{number}.wgsl:%d+: [^\n]*{message}`), message)
	end
end)
