local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

test.case("the nearer part hides the farther, whichever was made first, and the UI hides both", function()
	stage.faceOrigin()
	local near = stage.part(V(0, 0, 2), V(1, 1, 1), { Color = stage.RED })
	stage.part(V(0, 0, -2), V(9, 9, 1), { Color = stage.GREEN })
	build.at(screen, { 645, 0, 9, 720 }, { BackgroundColor3 = stage.BLUE })
	test.step()
	test.eq({ stage.hue(640, 360), stage.hue(700, 360), stage.hue(650, 360) }, { "red", "green", "blue" })

	near.Position = V(0, 0, -4)
	test.step()
	test.eq(stage.hue(640, 360), "green")
end)

test.case("each shape has its own outline, with a smooth edge", function()
	stage.faceOrigin()
	local part = stage.part(V(0, 0, 0), V(10, 10, 0.01), { Color = stage.RED })
	local function corner()
		test.step()
		return stage.hue(640 + 170, 360 + 170)
	end
	test.eq(corner(), "red")
	part.Shape = "Sphere"
	test.eq(corner(), "none")
	part.Shape, part.Size, part.Orientation = "Cylinder", V(10, 0.01, 10), V(90, 0, 0)
	test.eq({ corner(), stage.hue(640 + 170, 360) }, { "none", "red" })

	-- The right edge runs through the middle of a pixel.
	part.Shape, part.Size, part.Orientation = "Box", V(2 * 100.5 / 36, 5, 0.001), Vector3.zero
	test.step()
	test.near(test.pixel(740, 360), (test.pixel(739, 360) + test.pixel(741, 360)) / 2, 0.03)
end)

test.case("a transparent part shows what is behind it, in order", function()
	stage.faceOrigin()
	stage.part(V(0, 0, 3), V(2, 2, 0.1), { Color = stage.RED, Transparency = 0.5 })
	stage.part(V(0, 0, 1), V(4, 4, 0.1), { Color = stage.GREEN, Transparency = 0.5 })
	stage.part(V(0, 0, -1), V(9, 9, 0.1), { Color = stage.BLUE })
	World.SunColor = Color3.new(0, 0, 0)
	World.HorizonColor = Color3.new(1, 1, 1)
	test.step()

	local color = test.pixel(640, 360)
	test.near(color / color.R, V(1, 0.5, 0.5), 0.03)
end)

test.case("a part casts a shadow away from the sun", function()
	World.Camera.Position, World.Camera.FieldOfView = V(0, 10, 0), 90
	World.Camera.Orientation, World.SunDirection = V(-90, 0, 0), V(1, 1, 0)
	stage.part(V(0, -0.5, 0), V(50, 1, 50))
	stage.part(V(0, 4, 0), V(1, 1, 1))
	test.step()

	local shaded, lit = test.pixel(640 - 4 * 36, 360), test.pixel(640 + 4 * 36, 360)
	assert(shaded.G < 0.75 * lit.G and shaded.G > 0.2, `{shaded} beside {lit}`)
end)

test.case("a texture stands upright on a face, and a sheet shows one cell to its edge", function()
	stage.faceOrigin()
	local part = stage.part(V(0, 0, 0), V(10, 10, 0.01), { Texture = "assets/quarters.png" })
	test.step()
	test.eq({ stage.hue(550, 270), stage.hue(730, 270), stage.hue(550, 450) }, { "red", "green", "blue" })

	part.SheetSize, part.Cell = Vector2.new(2, 2), 1
	test.step()
	test.eq({ stage.hue(462, 360), stage.hue(640, 537) }, { "green", "green" })
end)

test.case("ten thousand parts of three shapes take a few draw calls, and those behind take none", function()
	stage.faceOrigin()
	for index = 0, 9999 do
		stage.part(V(index % 100 - 50, -2, -(index // 100)), V(0.5, 0.5, 0.5), { Shape = index % 3 })
	end
	test.step()
	assert(Profiler.Frame().DrawCalls <= 3 * 5 + 1, Profiler.Frame().DrawCalls)

	World.Camera.Position = V(0, 0, -5000)
	test.step()
	test.eq(Profiler.Frame().DrawCalls, 1)
end)

test.case("with no part there is no sky, and the keys of walking are the UI's", function()
	local part = stage.part(V(0, 0, 0), V(1, 1, 1))
	test.step()
	assert(test.pixel(0, 0).B > 0.5, "there is no sky")

	part:Destroy()
	build.button("Only", { 100, 100, 50, 50 })
	test.eq({ build.press("LeftStickDown"), test.pixel(0, 0) }, { "Only", Color3.new(0, 0, 0) })
end)

test.case("a scene's parts replicate, tween, and are patched by a save", function()
	local function scene(color)
		return `(Name: "Post", Position: (0, 0, 1), Shape: "Cylinder", Color: "{color}")`
	end
	stage.faceOrigin()
	test.write("scenes/yard.ron", scene("#ff0000"))
	Scenes.Open("yard")
	test.step(2)
	local post = test.find("Post")
	test.eq({ post.Parent, post.Shape, stage.hue(640, 360) }, { World, "Cylinder", "red" })

	test.write("scenes/yard.ron", scene("#00ff00"))
	test.eq({ test.find("Post"), stage.hue(640, 360) }, { post, "green" })

	stage.on("Post", "Tween.TweenProperty(it, 'Position', Vector3.new(10, 0, -1), 1)")
	test.step(30)
	test.eq({ stage.hue(640, 360), stage.hue(820, 360) }, { "none", "green" })
end)
