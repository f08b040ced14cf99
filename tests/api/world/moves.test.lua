local stage = require("./stage")

local V = Vector3.new

local function own(source)
	test.server(`local it = Players.All()[1].Character {source}`)
	test.step(2)
end

local function enter()
	stage.floor()
	return stage.enter()
end

local function peakOf(character, steps, presses)
	local peak = 0
	for step = 1, steps do
		if table.find(presses, step) then
			test.key("Space")
		else
			test.step()
		end
		peak = math.max(peak, character.Position.Y - 0.92)
	end
	return peak
end

test.case("a camera-relative character faces with the camera, and strafes", function()
	local character = enter()
	Input.RotationType, Input.MouseBehavior = "CameraRelative", "LockCenter"
	test.look(-300, 0)
	stage.hold("D", 60)

	test.near(character.Orientation.Y, 90, 0.1)
	test.near(test.server("return Players.All()[1].Character.Orientation.Y"), 90, 0.1)
	test.near(character.Position, V(0, 0.92, -5), 0.15)
	test.fails(function()
		Input.RotationType = "Camera"
	end, "MovementRelative or CameraRelative")
end)

test.case("without AutoRotate a character keeps the way that it was given", function()
	local character = enter()
	own("it.AutoRotate, it.Orientation = false, Vector3.new(0, 30, 0)")
	stage.hold("D", 30)
	test.near(character.Orientation.Y, 30)
end)

test.case("the camera's offset is to its own right, and stops at a wall", function()
	enter()
	local camera = World.Camera
	camera.Orientation, camera.OrbitDistance, camera.Offset = V(0, 90, 0), 3, V(1, 0.5, 0)
	test.near(camera.Position, V(3, 0.92 + 0.648 + 0.5, -1), 0.02)

	stage.shared("Wall", V(0, 2, -1.2), V(20, 4, 1))
	test.near(camera.Position.Z, -0.5, 0.02)
end)

test.case("a script reads where the camera is on this frame", function()
	local character, worst = enter(), 0
	World.Camera.OrbitDistance = 0
	RunService.RenderStepped:Connect(function()
		worst = math.max(worst, math.abs(World.Camera:TransformPoint(Vector3.zero).Z - character.DrawnPosition.Z))
	end)

	stage.hold("W", 30)
	test.near(worst, 0, 0.001)
end)

test.case("the wheel can be kept from zooming, and looking can be slowed", function()
	enter()
	World.Camera.CanZoom, World.Camera.LookSensitivity, Input.MouseBehavior = false, 0.5, "LockCenter"
	test.wheel(120)
	test.look(-100, 0)

	test.eq(World.Camera.OrbitDistance, 6)
	test.near(World.Camera.Orientation.Y, 15)
end)

test.case("MaxJumps gives jumps in the air, each for a new press", function()
	local character, height = enter(), 5.5 ^ 2 / (2 * 9.81)
	test.near(peakOf(character, 120, { 1, 34 }), height, 0.05)

	own("it.MaxJumps = 2")
	test.near(peakOf(character, 180, { 1, 34, 68 }), 2 * height, 0.1)

	own("it.MaxJumps = 0")
	test.near(peakOf(character, 30, { 1 }), 0, 0.02)
end)

for angle, climbs in { [35] = false, [45] = true } do
	test.case(`a MaxSlopeAngle of {angle} {if climbs then "climbs" else "stops at"} a slope of 40`, function()
		local character = enter()
		stage.shared("Ramp", V(0, 5 * math.tan(math.rad(40)), -6), V(6, 10 * math.tan(math.rad(40)), 10), {
			Shape = "Wedge",
			Orientation = V(0, 180, 0),
		})
		own(`it.MaxSlopeAngle = {angle}`)

		stage.hold("W", 90)
		test.eq(character.Position.Y > 4, climbs)
	end)
end

test.case("a character climbs what is climbable, hangs on it, and gets over its top", function()
	local character = enter()
	stage.shared("Wall", V(0, 2, -11), V(6, 4, 20), { Climbable = true })

	stage.hold("W", 45)
	local height = character.Position.Y
	test.step(30)
	assert(height > 2, "it climbs")
	test.near(character.Position.Y, height, 0.1)

	stage.hold("W", 90)
	test.step(20)
	test.near(character.Position.Y, 4.92, 0.03)
end)

test.case("characters block one another only with CharacterCollision", function()
	local character = enter()
	stage.shared("Guard", V(0, 0.92, -2), V(0.7, 1.8, 0.7), {}, "Character")
	stage.hold("W", 60)
	test.near(character.Position.Z, -5, 0.15)

	test.server("World.CharacterCollision = true")
	stage.hold("S", 45)
	test.near(character.Position.Z, -2.72, 0.05)
end)

test.case("damage names its attacker, and a death is announced on both sides", function()
	local listen = [[
		local notes = Instance.new("Folder")
		Tags.Add(notes, "Notes")
		Players.CharacterAdded:Connect(function(player, character)
			assert(Players.FromCharacter(character) == player)
			notes.attr.added = (notes.attr.added or 0) + 1
		end)
		Players.CharacterDied:Connect(function(player, character, attacker)
			notes.attr.died = `{player.Character == character} {attacker.Name}`
		end)
	]]
	local guest = test.join()
	test.server(listen)
	guest:run(listen)
	local character = enter()

	own([[it.Invulnerable = true it:TakeDamage(30)]])
	test.eq(character.Health, 100)
	own([[it.Invulnerable = false it:TakeDamage(30, World:FindFirstChild("Start"))]])
	test.eq({ character.Health, character.Attacker.Name }, { 70, "Start" })
	own([[it:TakeDamage(math.huge, World:FindFirstChild("Floor")) it:TakeDamage(1, it)]])

	local source = [[local notes = Tags.Find('Notes')[1] return notes.attr.added, notes.attr.died]]
	test.eq({ test.server(source) }, { 2, "true Floor" })
	test.eq({ guest:run(source) }, { 2, "true Floor" })
	test.eq(Players.FromCharacter(test.find("Floor")), nil)
	test.fails(function()
		character:TakeDamage(-1)
	end, "to heal")
end)

test.case("under pointer lock a finger that looks round triggers no mouse action, and a click still does", function()
	stage.floor()
	stage.enter()
	local fire = Input.Action("Fire", { "MouseLeft" })
	Input.MouseBehavior = "LockCenter"
	test.step()

	test.touchDown(800, 300)
	test.touchMove(900, 300)
	test.eq(fire.Down, false)
	assert(math.abs(World.Camera.Orientation.Y) > 1, "the finger turns the camera")

	test.touchUp()
	test.down()
	test.eq(fire.Down, true)
end)
