local stage = require("./stage")

local V = Vector3.new

-- A slab whose face rises towards +X from the line x = 2.
local function ramp(degrees)
	local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
	local centre = V(2 + 40 * cos + sin / 2, 40 * sin - cos / 2, 0)
	stage.shared("Ramp", centre, V(80, 1, 80), { Orientation = V(0, 0, degrees) })
end

for _, degrees in { 55, 70, 85 } do
	test.case(`holding jump does not climb a slope of {degrees} degrees`, function()
		stage.floor()
		ramp(degrees)
		local character = stage.enter()

		test.keyDown("Space")
		test.keyDown("D")
		for _ = 1, 40 do
			test.step(10)
			assert(character.Position.Y < 0.9 + 1.5 + 0.6, `it is at {character.Position}`)
		end
	end)
end

for _, degrees in { 10, 30, 48 } do
	test.case(`a walk keeps its heading and pace up, across and down a slope of {degrees} degrees`, function()
		stage.floor()
		ramp(degrees)
		local walker =
			stage.shared("Walker", V(12, 10 * math.tan(math.rad(degrees)) + 2, 0), V(0.7, 1.8, 0.7), {}, "Character")
		test.step(60)

		for _, direction in { V(1, 0, 0), V(0.6, 0, 0.8), V(0, 0, -1), V(-0.8, 0, 0.6) } do
			stage.on("Walker", "it.MoveDirection = ...", direction)
			test.step(5)
			local start = walker.Position
			test.step(60)
			test.near((walker.Position - start) * V(1, 0, 1), direction * 5, 0.08)
		end
	end)
end

test.case("a character that is wedged between two steep slopes can jump out", function()
	stage.floor()
	stage.shared("Left", V(-1.5, 5, 0), V(8, 0.2, 8), { Orientation = V(0, 0, -65) })
	stage.shared("Right", V(1.5, 5, 0), V(8, 0.2, 8), { Orientation = V(0, 0, 65) })
	local character = stage.enter()
	stage.on(character.Name, "it.Position = ...", V(0, 6, 0))
	test.step(120)

	local height = character.Position.Y
	stage.hold("Space", 20)
	assert(height > 2 and character.Position.Y > height + 1, `{height}, then {character.Position}`)
end)

for _, shape in { "Sphere", "Box", "Cylinder" } do
	test.case(`a {shape} goes nearly as far over flush tiles as over one part, and stays down`, function()
		stage.shared("Whole", V(20, -0.5, 10), V(50, 1, 4))
		test.server([[for x = -1, 40 do Instance.new("Part", World).Position = Vector3.new(x, -0.5, 0) end]])

		local properties = { Shape = shape, Anchored = false, Orientation = V(90, 0, 0) }
		local tiled = stage.shared("Tiled", V(0, 0.25, 0), Vector3.one / 2, properties)
		local smooth = stage.shared("Smooth", V(0, 0.25, 10), Vector3.one / 2, properties)
		test.step(20)
		test.server(
			[[for _, name in { "Tiled", "Smooth" } do World:FindFirstChild(name).Velocity = Vector3.new(9, 0, 0) end]]
		)

		for _ = 1, 90 do
			test.step()
			test.near(tiled.Position.Y, 0.25, 0.02)
		end
		-- A cylinder loses 6 to 9% at the seams, and the least difference in rounding changes how much.
		test.near(tiled.Position.X, smooth.Position.X, 0.12 * smooth.Position.X)
	end)
end

test.case("a step of 5 cm between tiles still stops a box", function()
	stage.shared("Low", V(0, -0.5, 0), V(4, 1, 4))
	stage.shared("High", V(4, -0.45, 0), V(4, 1, 4))
	local box = stage.shared("Box", V(0.5, 0.1, 0), V(1, 0.2, 1), { Anchored = false })
	test.step(20)

	stage.on("Box", "it.Velocity = ...", V(4, 0, 0))
	test.step(120)
	test.near(box.Position.X, 1.5, 0.1)
end)

test.case("a loose platform carries its rider, who stays upright on it", function()
	stage.floor()
	local character = stage.enter()
	local raft = stage.shared("Raft", V(20, 0.25, 0), V(6, 0.5, 6), { Anchored = false })
	stage.on(character.Name, "it.Position = ...", V(21, 1.5, 0))
	test.step(30)

	stage.on("Raft", "function Update() it.Velocity = Vector3.new(0, 0, -3) end")
	test.step(90)
	assert(raft.Position.Z < -3, "the raft has not moved")
	test.near(character.Position - raft.Position, V(1, 1.17, 0), 0.2)
end)

test.case("a character steps on to a loose platform that is too heavy to push", function()
	stage.floor()
	stage.shared("Deck", V(0, 0.15, -12), V(20, 0.3, 20), { Anchored = false })
	local character = stage.enter()

	stage.hold("W", 90)
	test.near(character.Position, V(0, 1.22, -7.5), 0.3)
end)

test.case("the dead collide lying behind their heels, and stand again if revived", function()
	stage.floor()
	local body = stage.shared("Body", V(0, 0.92, 0), V(0.7, 1.8, 0.7), { Health = 0 }, "Character")
	local function isAt(height, z)
		local source = "local hit = Physics.Raycast(..., Vector3.new(10, 0, 0)) return hit ~= nil"
		return test.server(source, V(-5, height, z))
	end
	test.step(30)
	test.eq({ isAt(1.5, 0), isAt(0.2, 1.5), body.Position.Y > 0.9 }, { false, true, true })

	stage.on("Body", "it.Health = 100")
	test.eq({ isAt(1.5, 0), isAt(0.2, 1.5) }, { true, false })
end)

test.case("a resized character's limbs follow, except those that a script has changed", function()
	stage.floor()
	local giant = stage.shared("Giant", V(0, 3, 0), V(1.4, 3.6, 1.4), {}, "Character")
	test.near(giant:FindFirstChild("Head").Size, Vector3.one * 0.76, 1e-4)

	stage.on("Giant", "it.Size *= 2 it:FindFirstChild('Head').Size *= 2")
	test.step(2)
	test.near(giant:FindFirstChild("Head").Size, Vector3.one * 1.52, 1e-4)
	test.near(giant:FindFirstChild("LeftLeg").Position.Y, -0.53 * 4, 1e-4)
end)

test.case("a part inside a character looks at a point of the world", function()
	stage.shared("Guard", V(10, 1, 10), V(0.7, 1.8, 0.7), { Anchored = true, Orientation = V(0, 90, 0) }, "Character")

	-- The guard faces −X, so the world's −Z is to its right.
	local source = "local gun = Instance.new('Part', it) gun:LookAt(...) return gun.Orientation"
	test.near(stage.on("Guard", source, V(10, 1, 0)), V(0, -90, 0), 0.01)
end)
