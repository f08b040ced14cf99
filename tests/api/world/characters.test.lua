local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

-- A character is 1.8 m tall, and keeps 2 cm from the ground.
local function feet(character)
	return character.Position - V(0, 0.92, 0)
end

test.case("each player gets a character once there is a spawn location, and takes it away", function()
	stage.floor()
	test.eq(Players.LocalPlayer.Character, nil)
	local hero = stage.enter()
	test.eq({ hero.Name, hero.Parent, hero.Health, hero.MaxHealth }, { "Player1", World, 100, 100 })
	test.near(feet(hero), Vector3.zero)

	local guest = test.join()
	local other = World:FindFirstChild("Player2")
	test.eq(guest:run("return Players.LocalPlayer.Character.Name"), "Player2")
	guest:leave()
	test.step(2)
	test.eq(other:IsAlive(), false)
end)

test.case("it moves on the frame of the key, at WalkSpeed on every frame, on a floor of any size", function()
	stage.floor()
	local hero = stage.enter()

	for _, width in { 60, 512, 2048, 20000 } do
		stage.on("Floor", "it.Size = Vector3.new(..., 1, (...))", width)
		for key, way in { W = V(0, 0, -1), A = V(-1, 0, 0), S = V(0, 0, 1), D = V(1, 0, 0) } do
			local before = hero.Position
			test.keyDown(key)
			for _ = 1, 60 do
				test.near(hero.Position - before, way * 5 / 60, 0.003)
				before = hero.Position
				test.step()
			end
			test.keyUp(key)
		end
	end
	test.step(2)
	test.eq(stage.on("Player1", "return it.Position"), hero.Position)
end)

test.case("a stick walks as far as it is pushed, and two keys no faster than one", function()
	stage.floor()
	local hero = stage.enter()
	stage.on("Player1", "it.WalkSpeed = 10")
	test.stick(1, 0)
	test.step(3)
	test.near(hero.Velocity, V(10, 0, 0), 0.05)
	test.stick(0, 0.5)
	test.near(hero.Velocity, V(0, 0, -5), 0.1)
	test.stick(0, 0)

	test.keyDown("W")
	test.keyDown("D")
	test.near(hero.Velocity.Magnitude, 10, 0.1)
end)

test.case("a jump rises v² / 2g, by key or pad, and not from the air", function()
	stage.floor()
	local hero = stage.enter()

	for _, input in { "Space", "PadSouth" } do
		local highest = 0
		for step = 1, 80 do
			if step == 1 or step == 20 then
				test.key(input)
			end
			test.step()
			highest = math.max(highest, feet(hero).Y)
		end
		test.near(highest, 5.5 ^ 2 / (2 * 9.81), 0.02)
		test.near(feet(hero), Vector3.zero, 0.015)
	end
end)

test.case("its actions can be rebound, and rest under a menu", function()
	stage.floor()
	local hero = stage.enter()
	Input.Character.Forward.Inputs = { "I" }

	stage.hold("W", 10)
	test.near(hero.Position.Z, 0)
	stage.hold("I", 12)
	test.near(hero.Position.Z, -1)

	build.new("Frame", screen, { Modal = true })
	stage.hold("I", 12)
	test.near(hero.Position.Z, -1)
end)

test.case("it climbs steps at full speed, is stopped by a wall, and slides along that", function()
	stage.floor()
	for step = 1, 4 do
		stage.shared(`Step{step}`, V(0, step * 0.4 - 0.2, -1 - step - 10), V(40, 0.4, 20))
	end
	stage.shared("Wall", V(0, 2, -10.5), V(40, 0.8, 1))
	local hero = stage.enter()

	stage.hold("W", 96)
	test.near(feet(hero), V(0, 1.6, -8), 0.3)
	stage.hold("W", 60)
	test.near(feet(hero), V(0, 1.6, -10 + 0.37), 0.03)

	test.keyDown("W")
	stage.hold("D", 60)
	test.near(feet(hero), V(5 * math.sqrt(0.5), 1.6, -10 + 0.37), 0.1)
end)

test.case("it walks up and down 40°, rests on that, and cannot climb 60°", function()
	stage.floor()
	stage.shared("Gentle", V(0, 0, -3), V(4, 0.01, 30), { Orientation = V(40, 0, 0) })
	stage.shared("Steep", V(0, 0, 3), V(4, 0.01, 30), { Orientation = V(-60, 0, 0) })
	local hero = stage.enter()

	stage.hold("W", 120)
	local stop = hero.Position
	assert(feet(hero).Y > 3, feet(hero).Y)
	test.step(60)
	test.near(hero.Position, stop)

	test.keyDown("S")
	for _ = 1, 300 do
		test.step()
		test.eq(hero.Velocity.Y, 0)
	end
	assert(feet(hero).Y < 0.3 and hero.Position.Z > 2.5, tostring(hero.Position))
end)

test.case("a platform takes it along, up, down and round", function()
	stage.shared("Raft", V(1, -0.5, 0), V(6, 1, 6))
	local hero = stage.enter()

	for _, goal in { V(7, -0.5, 0), V(7, 5.5, 0), V(7, -3.5, 0) } do
		stage.on("Raft", "Tween.TweenProperty(it, 'Position', ..., 1)", goal)
		test.step(65)
		test.near(feet(hero), goal + V(-1, 0.5, 0), 0.03)
	end

	stage.on("Raft", "Tween.TweenProperty(it, 'Orientation', Vector3.new(0, 90, 0), 1)")
	test.step(65)
	test.near(feet(hero), V(7, -3, 1), 0.03)
end)

test.case("a wall that moves pushes it, and it pushes a light crate", function()
	stage.floor()
	stage.shared("Ram", V(-2, 1, 0), V(1, 2, 4))
	local hero = stage.enter()
	stage.on("Ram", "Tween.TweenProperty(it, 'Position', Vector3.new(3, 1, 0), 1)")
	test.step(70)
	test.near(feet(hero), V(3.87, 0, 0), 0.05)

	local crate = stage.shared("Crate", V(3.87 + 1.5, 0.5, 0), V(1, 1, 1), { Anchored = false })
	stage.hold("D", 120)
	assert(crate.Position.X > 8 and hero.Position.X < crate.Position.X, tostring(crate.Position))
end)

test.case("the server can move it and throw it; what the client writes counts for nothing", function()
	stage.floor()
	local hero = stage.enter()
	stage.on("Player1", "it.Position = Vector3.new(20, 0.92, 0)")
	test.step()
	test.near(feet(hero), V(20, 0, 0))

	stage.on("Player1", "it:ApplyImpulse(Vector3.new(2, 9.81, 0))")
	test.step(60)
	test.near(feet(hero), V(22, 9.81 / 2, 0), 0.1)
	test.step(120)

	local before = stage.on("Player1", "return it.Position")
	hero.Position, hero.WalkSpeed = V(0, 50, 0), 100
	stage.hold("W", 12)
	test.step(2)
	test.near(stage.on("Player1", "return it.Position"), before + V(0, 0, -1))
	test.near(hero.Position, before + V(0, 0, -1))
end)

test.case("the dead lie still, and come back whole at their RespawnLocation", function()
	stage.floor()
	stage.shared("Flag", V(30, 0.5, 0), V(2, 1, 2))
	local hero = stage.enter()
	local heard = build.diary(hero, { "Died" }, build.diary(Players.LocalPlayer, { "CharacterAdded" }))

	stage.on("Flag", "local player = Players.All()[1] player.RespawnLocation = it player.Character.Health -= 150")
	test.step(2)
	stage.hold("W", 100)
	test.eq({ hero.Health, heard }, { 0, { "Died" } })
	test.near(feet(hero), Vector3.zero)

	test.step(30)
	local reborn = Players.LocalPlayer.Character
	test.eq({ hero:IsAlive(), reborn.Health, heard }, { false, 100, { "Died", "CharacterAdded Player1" } })
	test.near(feet(reborn), V(30, 1, 0))
end)

test.case("falling off the world kills", function()
	local hero = stage.enter()
	test.step(200)
	test.eq(hero.Health, 0)
end)

test.case("it touches what it walks into, and a client's button is told whose it is", function()
	stage.floor()
	stage.shared("Lava", V(0, 0, -3), V(2, 0.1, 2))
	stage.on("Lava", "it.Touched:Connect(function(other) other.Health -= 10 end)")
	local hero = stage.enter()
	stage.hold("W", 70)
	test.eq(hero.Health, 90)

	local button = build.button("Buy", { 0, 0, 50, 50 })
	local heard = build.diary(button, { "Activated" })
	test.click(button)
	test.eq(heard, { "Activated Player1" })
end)

test.case("it touches a loose part that it pushes away, however briefly", function()
	stage.floor()
	stage.shared("Ball", V(0, 0.5, -3), V(1, 1, 1), { Shape = "Sphere", Anchored = false })
	stage.on("Ball", "it.Touched:Connect(function(other) it.attr[other.Name] = true end)")
	stage.enter()
	stage.hold("W", 60)
	test.eq(test.find("Ball").attr.Player1, true)
end)

test.case("an upward impulse of its JumpPower makes one with no player jump as high as the manual says", function()
	stage.floor()
	local walker, highest = stage.shared("Guard", V(0, 0.92, 0), V(0.7, 1.8, 0.7), {}, "Character"), 0
	test.step(5)
	stage.on("Guard", "it:ApplyImpulse(Vector3.new(0, it.JumpPower, 0))")
	for _ = 1, 60 do
		test.step()
		highest = math.max(highest, walker.Position.Y)
	end
	test.near(highest - 0.92, 5.5 ^ 2 / (2 * 9.81), 0.03)
end)

test.case("put at the centre of a platform, it stands on that", function()
	local hero = stage.enter()
	for index, thickness in { 0.2, 0.5, 1, 2 } do
		stage.shared("Platform", V(index * 20, 5, 0), V(6, thickness, 6))
		stage.on("Player1", "it.Position = ...", V(index * 20, 5, 0))
		test.step(30)
		test.near(hero.Position, V(index * 20, 5 + thickness / 2 + 0.9, 0), 0.05)
	end
end)

test.case("one with no player that falls for ever is destroyed", function()
	local walker = stage.shared("Guard", V(0, -4999, 0), V(0.7, 1.8, 0.7), {}, "Character")
	test.step(40)
	test.eq(walker:IsAlive(), false)
end)

test.case("one with no player follows MoveDirection, and swings its limbs", function()
	stage.floor()
	local walker = stage.shared("Guard", V(0, 0.92, 0), V(0.7, 1.8, 0.7), { MoveDirection = V(0.5, 0, 0) }, "Character")
	walker.Color = stage.BLUE
	for _, leg in { "LeftLeg", "RightLeg" } do
		walker:FindFirstChild(leg).Color = stage.RED
	end
	test.step(15)
	test.near(feet(walker), V(2.5 * 16 / 60, 0, 0))
	test.near(walker.Orientation, V(0, -90, 0))

	-- From the side, a quarter of a swing puts a foot well ahead of the body.
	World.Camera.Position, World.Camera.FieldOfView = feet(walker) + V(0.32, 0.22, 2), 60
	World.Camera.Orientation = Vector3.zero
	test.step()
	test.eq(stage.hue(640, 360), "red")

	stage.on("Guard", "it.Anchored, it.Velocity = true, Vector3.zero")
	test.step(30)
	test.eq(stage.hue(640, 360), "none")
end)
