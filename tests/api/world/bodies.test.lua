local stage = require("./stage")

local V = Vector3.new
local G = 9.81

local function loose(name, position, properties)
	properties = properties or {}
	properties.Anchored = false
	return stage.shared(name, position, properties.Size or Vector3.one, properties)
end

local function read(name, property)
	return stage.on(name, `return it.{property}`)
end

test.case("a ball bounces to the square of its restitution times its height", function()
	stage.floor()
	local ball, peak = loose("Ball", V(0, 5.5, 0), { Shape = "Sphere", Restitution = 0.6 }), 0
	test.step(65)

	for _ = 1, 60 do
		test.step()
		peak = math.max(peak, ball.Position.Y - 0.5)
	end
	test.near(peak, 0.36 * 5, 0.15)
end)

test.case("a box slides v² ÷ 2μg, and for ever with no friction", function()
	stage.shared("Floor", V(0, -0.5, 0), V(200, 1, 200), { Friction = 0.3 })
	local rough = loose("Rough", V(0, 0.5, 0), { Friction = 0.3, Velocity = V(6, 0, 0) })
	local icy = loose("Icy", V(0, 0.5, 5), { Friction = 0, Velocity = V(6, 0, 0) })
	test.step(180)

	test.near(rough.Position.X, 36 / (2 * 0.3 * G), 0.3)
	test.near(icy.Velocity.X, 6, 0.01)
end)

test.case("mass is volume times density, for each shape", function()
	for shape, volume in { Box = 8, Wedge = 4, Cylinder = math.pi, Capsule = math.pi * (3 / 4 + 1 / 6) } do
		local size = if volume > 3.5 then V(2, 2, 2) else V(1, 4, 1)
		test.near(stage.part(Vector3.zero, size, { Shape = shape, Density = 3 }):GetMass(), 3 * volume, 0.01)
	end
end)

test.case("gravity is scaled, and damping slows a body", function()
	local light = loose("Light", V(0, 0, 0), { GravityScale = 0.5 })
	test.step(59)
	test.near(light.Velocity.Y, -G / 2, 0.1)

	local damped = loose("Damped", V(5, 0, 0), { GravityScale = 0, LinearDamping = 1, Velocity = V(10, 0, 0) })
	test.step(59)
	test.near(damped.Velocity.X, 10 / math.exp(1), 0.1)
end)

test.case("a body turns by its angular velocity, in degrees a second", function()
	local top = loose("Top", Vector3.zero, { GravityScale = 0, AngularDamping = 0, AngularVelocity = V(0, 45, 0) })
	test.step(59)

	test.near(top.Orientation, V(0, 45, 0), 0.5)
	test.near(top.AngularVelocity, V(0, 45, 0), 0.1)
end)

test.case("a force and a torque that last a second give F ÷ m and T ÷ I", function()
	loose("Crate", Vector3.zero, { GravityScale = 0, AngularDamping = 0, Density = 6 })
	for _ = 1, 60 do
		stage.on("Crate", "it:ApplyForce(Vector3.new(12, 0, 0)) it:ApplyTorque(Vector3.new(0, 2, 0))")
		test.step()
	end

	-- A cube's inertia is m × side² ÷ 6.
	test.near(read("Crate", "Velocity"), V(2, 0, 0), 0.05)
	test.near(read("Crate", "AngularVelocity"), V(0, math.deg(2), 0), 2)
end)

test.case("a blow off centre spins a body, unless its rotation is fixed", function()
	for name, spin in { Free = math.deg(3), Fixed = 0 } do
		loose(name, V(spin, 0, 0), { GravityScale = 0, FixedRotation = spin == 0 })
		stage.on(name, "it:ApplyImpulse(Vector3.new(0, 0, -1), it.Position + Vector3.new(0.5, 0, 0))")
		test.near(read(name, "AngularVelocity"), V(0, spin, 0), 0.1)
	end
end)

test.case("a collision rule lets parts and characters pass, and can be undone", function()
	stage.floor()
	stage.shared("Grate", V(10, 2, 0), V(4, 0.2, 4), { CollisionGroup = "Grates" })
	stage.shared("Veil", V(0, 2, -2), V(4, 4, 0.2), { CollisionGroup = "Veils" })
	test.server(
		[[Physics.SetCollisionRule("Grates", "Coins", false) Physics.SetCollisionRule("Default", "Veils", false)]]
	)

	local coin, rock = loose("Coin", V(9, 4, 0), { CollisionGroup = "Coins" }), loose("Rock", V(11, 4, 0))
	local character = stage.enter()
	stage.hold("W", 90)
	test.near(V(coin.Position.Y, rock.Position.Y, 0), V(0.5, 2.6, 0), 0.03)
	assert(character.Position.Z < -5, "the veil lets it through")

	test.server([[Physics.SetCollisionRule("Veils", "Default", true)]])
	stage.hold("S", 90)
	test.near(character.Position.Z, -2.47, 0.05)
end)

test.case("a wedge rises towards +Z, and a capsule has round ends", function()
	stage.part(Vector3.zero, V(2, 2, 4), { Shape = "Wedge" })
	stage.part(V(10, 0, 0), V(2, 6, 2), { Shape = "Capsule" })

	test.near(Physics.Raycast(V(0, 9, 1), V(0, -20, 0)).Position.Y, 0.5)
	test.near(Physics.Raycast(V(10.6, 9, 0), V(0, -20, 0)).Position.Y, 2.8)
end)

test.case("a wedge and a capsule are drawn as they collide", function()
	stage.faceOrigin()
	stage.part(V(-6, 0, 0), V(0.1, 6, 6), { Shape = "Wedge", Orientation = V(0, 90, 0), Color = stage.RED })
	stage.part(V(0, 0, 0), V(2, 10, 2), { Shape = "Capsule", Color = stage.BLUE })

	test.eq({ stage.hue(424 + 70, 310), stage.hue(424 - 70, 310) }, { "red", "none" })
	test.eq({ stage.hue(640 + 32, 230), stage.hue(640, 186), stage.hue(640 + 32, 183) }, { "blue", "blue", "none" })
end)

test.case("a ball that is anchored and let go again has lost its spin", function()
	stage.floor()
	local ball = loose("Ball", V(0, 0.5, 0), { Shape = "Sphere", Velocity = V(6, 0, 0) })
	test.step(60)
	stage.on("Ball", "it.Anchored = true")
	test.step(2)
	stage.on("Ball", "it.Position, it.Velocity, it.Anchored = Vector3.new(0, 0.5, 0), Vector3.zero, false")
	test.step(60)
	test.near(ball.Position, V(0, 0.5, 0), 0.02)
end)

test.case("a crate on the deck of a moving group stays on the deck", function()
	test.server([[
		local ship = Instance.new("Group", World)
		ship.Name, Instance.new("Part", ship).Size = "Ship", Vector3.new(20, 1, 20)
		local crate = Instance.new("Part", ship)
		crate.Name, crate.Position, crate.Anchored = "Crate", Vector3.yAxis, false
	]])
	test.step(20)
	for _ = 1, 120 do
		stage.on("Ship", "it.Position += Vector3.xAxis * 0.05")
		test.step()
	end
	-- It slips until friction has brought it up to speed.
	test.near(stage.on("Crate", "return it.Position"), Vector3.yAxis, 1.5)
end)

test.case("a part that changes its group is drawn in its place over a bad link", function()
	local guest = test.join({ Latency = 0.075, Loss = 0.2 })
	stage.shared("Far", V(50, 0, 0), Vector3.one, {}, "Group")
	loose("Box", V(3, 300, 0))
	test.step(60)

	for step = 1, 200 do
		if step % 40 == 0 then
			stage.on("Box", "it:SetParent(if it.Parent == World then World:FindFirstChild('Far') else World, true)")
		end
		test.step()
		test.near(guest:run("return World:FindFirstChild('Box', true).DrawnPosition.X"), 3, 0.1)
	end
end)
