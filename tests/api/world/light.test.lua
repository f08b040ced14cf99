local build = require("../build")
local stage = require("./stage")

local V = Vector3.new
local BLACK, WHITE = Color3.new(0, 0, 0), Color3.new(1, 1, 1)

-- A white wall at z = 0 that fills the window, in the dark.
local function darkWall(properties)
	stage.faceOrigin()
	World.SunColor, World.AmbientColor, World.FogColor = BLACK, BLACK, BLACK
	local wall = stage.part(V(0, 0, -0.5), V(60, 60, 1), properties)
	wall.Color = properties and properties.Color or WHITE
	return wall
end

local function light(prefab, parent, properties)
	local made = Instance.new(prefab, parent)
	for property, value in properties do
		made[property] = value
	end
	return made
end

-- The pixel of a point of the wall.
local function at(x, y)
	return test.pixel(640 + 36 * x, 360 - 36 * y)
end

local function isLit(x, y)
	return at(x, y).Magnitude > 0.1
end

test.case("the ambient colour replaces the sky's light, and exposure multiplies it", function()
	darkWall()
	test.near(at(0, 0), BLACK)

	World.AmbientColor = Color3.new(0.4, 0.2, 0)
	test.near(at(0, 0), Color3.new(0.4, 0.2, 0))
	World.Exposure = 4
	test.near(at(0, 0), Color3.new(0.8, 0.4, 0))
end)

test.case("a point light fades to nothing at its range, and follows its part", function()
	darkWall()
	local bulb = stage.part(V(-8, 0, 3), V(0.1, 0.1, 0.1))
	light("PointLight", bulb, { Range = 5, LightColor = stage.GREEN })
	test.eq({ stage.hue(640 - 36 * 8, 360), isLit(-4, 0) }, { "green", false })
	assert(at(-8, 0).G > at(-6, 0).G and at(-6, 0).G > at(-5, 0).G, "it fades")

	bulb.Position = V(8, 0, 3)
	test.eq({ isLit(-8, 0), isLit(8, 0) }, { false, true })
end)

test.case("a spot light shines along its −Z, within its outer angle", function()
	darkWall()
	local spot = light("SpotLight", World, { Position = V(0, 0, 4), Range = 30, InnerAngle = 40, OuterAngle = 45 })
	test.eq({ isLit(0, 0), isLit(3.3, 0), isLit(0, -4.1) }, { true, true, false })

	spot:LookAt(V(9, 0, 0))
	test.eq({ isLit(0, 0), isLit(6, 0) }, { false, true })
end)

for _, prefab in { "PointLight", "SpotLight" } do
	test.case(`a {prefab} casts shadows only when asked, and not of a part with ShadowOff`, function()
		darkWall()
		local lamp = light(prefab, World, { Position = V(0, 0, 4), Range = 30, InnerAngle = 70, OuterAngle = 75 })
		local blockers = {}
		for index, place in { V(3, 0, 2), V(0, -3, 2), V(-1, 1, 2) } do
			blockers[index] = stage.part(place, V(0.4, 0.4, 0.1))
		end
		local function shades()
			return { isLit(6, 0), isLit(0, -6), isLit(-2, 2), isLit(2, 2) }
		end

		test.eq(shades(), { true, true, true, true })
		lamp.Shadows = true
		test.eq(shades(), { false, false, false, true })
		blockers[1].ShadowOff, blockers[2].Position = true, V(1, 1, 2)
		test.eq(shades(), { true, true, false, false })
	end)
end

test.case("each of a hundred lights lights its own place, with no more draw calls", function()
	darkWall()
	test.step()
	local calls = Profiler.Frame().DrawCalls

	for index = 0, 99 do
		light("PointLight", World, { Position = V(index % 10 * 3 - 13.5, index // 10 * 2 - 9, 0.4), Range = 0.9 })
	end
	test.step()
	test.eq(Profiler.Frame().DrawCalls, calls)
	for index = 0, 99, 9 do
		local x, y = index % 10 * 3 - 13.5, index // 10 * 2 - 9
		test.eq({ index, isLit(x, y), isLit(x + 1.5, y) }, { index, true, false })
	end
end)

test.case("a part glows in its own colour, which blooms only with Bloom", function()
	darkWall()
	stage.part(Vector3.zero, V(2, 2, 0.1), { Color = Color3.new(0.25, 0, 0), Glow = 4 })
	test.near(at(0, 0), Color3.new(0.5, 0, 0))

	stage.part(V(8, 0, 0), V(2, 2, 0.1), { Color = stage.BLUE, Glow = 8 })
	test.eq(isLit(9.4, 0), false)
	World.Bloom = 1
	test.eq({ stage.hue(640 + 338, 360), isLit(-1.4, 0) }, { "blue", false })
	test.near(at(0, 0).R, 0.5)
end)

test.case("a panel keeps its colours under bloom", function()
	local sign = Instance.new("SurfaceGui", darkWall())
	build.new("Frame", sign, { Size = UDim2.fromScale(1, 1), BackgroundColor3 = Color3.new(0.2, 0.4, 0.6) })
	World.Bloom = 1
	test.near(at(0, 0), Color3.new(0.2, 0.4, 0.6))
end)

test.case("fog thickens evenly between its start and its end", function()
	darkWall()
	World.FogColor, World.FogStart, World.FogEnd = stage.RED, 10.5, 20
	test.near(at(0, 0).R, 0, 0.03)

	-- A quarter of the light is half of the brightness.
	World.FogStart, World.FogEnd = 5, 25
	test.near(at(0, 0), Color3.new(0.5, 0, 0))
	World.FogEnd = 9
	test.near(at(0, 0), stage.RED)
end)

test.case("a smooth surface has a tight highlight, and metal scatters no light", function()
	local wall = darkWall({ Color = stage.RED, Roughness = 1 })
	light("PointLight", World, { Position = V(0, 0, 5), Range = 100, Intensity = 0.6 })
	test.eq({ stage.hue(640, 360), stage.hue(820, 360) }, { "red", "red" })

	wall.Roughness = 0.15
	assert(at(0, 0).G > 0.5 and at(5, 0).G < 0.1, "only the highlight is white")
	wall.Metallic = 1
	assert(at(0, 0).R > 0.9 and at(5, 0).R < 0.1, "only the highlight shows")
end)

test.case("a panorama is the sky, and shows in a mirror", function()
	stage.faceOrigin()
	stage.part(V(0, -5, 0), V(6, 6, 0.1), { Color = WHITE, Metallic = 1, Roughness = 0 })
	World.Panorama = "assets/quarters.png"

	-- Its middle is ahead, its top row is red and then green, and its bottom left is blue.
	test.eq({ stage.hue(300, 100), stage.hue(980, 100), stage.hue(300, 620) }, { "red", "green", "blue" })
	World.Camera.Position = V(0, -12, 10)
	World.Camera:LookAt(V(0, -5, 0))
	test.eq({ stage.hue(580, 360), stage.hue(700, 360) }, { "red", "green" })
end)

test.case("Tiling repeats a texture, or one cell of it", function()
	stage.faceOrigin()
	local wall =
		stage.part(Vector3.zero, V(16, 8, 0.01), { Texture = "assets/quarters.png", Tiling = Vector2.new(2, 1) })
	local function row()
		return { stage.hue(424, 300), stage.hue(568, 300), stage.hue(712, 300), stage.hue(856, 300) }
	end
	test.eq(row(), { "red", "green", "red", "green" })

	wall.SheetSize, wall.Cell = Vector2.new(2, 1), 1
	test.eq(row(), { "green", "green", "green", "green" })
end)
