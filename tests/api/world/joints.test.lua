local stage = require("./stage")

local V = Vector3.new

-- A loose cube of one kilogram, with a joint.
local function tied(prefab, position, settings, properties)
	test.server(
		[[local prefab, position, settings, properties = ...
		local part = Instance.new("Part", World)
		part.Name, part.Position, part.Anchored = "Weight", position, false
		for property, value in properties do part[property] = value end
		local joint = Instance.new(prefab, part)
		joint.Name = "Joint"
		for property, value in settings do
			joint[property] = if property == "Other" then World:FindFirstChild(value, true) else value
		end]],
		prefab,
		position,
		settings,
		properties or {}
	)
	test.step()
	return test.find("Weight"), test.find("Joint")
end

test.case("a weld holds a part to the world, until it is destroyed", function()
	local weight = tied("Weld", V(1, 5, 2), {})
	test.step(60)
	test.near(weight.Position, V(1, 5, 2), 0.01)

	stage.on("Joint", "it:Destroy()")
	test.step(60)
	assert(weight.Position.Y < 1, "it falls")
end)

test.case("a weld to an anchored part follows that", function()
	stage.shared("Crane", V(0, 8, 0), Vector3.one, { CanCollide = false })
	local weight = tied("Weld", V(0, 5, 0), { Other = "Crane" })

	for step = 1, 30 do
		stage.on("Crane", "it.Position = Vector3.new(..., 8, 0)", step / 10)
		test.step()
	end
	test.step(10)
	test.near(weight.Position, V(3, 5, 0), 0.05)
end)

test.case("a hinge's motor turns anticlockwise about its axis, at its speed, to its limit", function()
	local settings = { Anchor = V(-1, 0, 0), UseMotor = true, MotorTargetVelocity = 60, MotorForce = 1000 }
	settings.UseLimits, settings.LimitsMax = true, 90
	local weight, hinge = tied("Hinge", V(1, 5, 0), settings)

	test.step(59)
	test.near(hinge.Angle, 60, 2)
	test.step(60)
	test.near(hinge.Angle, 90, 1)
	test.near(weight.Position, V(0, 5, -1), 0.03)

	stage.on("Joint", "it.MotorTargetVelocity = -180")
	test.step(60)
	test.near(stage.on("Joint", "return it.Angle"), 0, 1)
end)

test.case("a pendulum on a hinge has the period that its length gives", function()
	local settings = { Anchor = V(-0.4, 4, 0), JointAxis = V(0, 0, 1) }
	local weight = tied("Hinge", V(0.4, 0, 0), settings, { Size = V(0.2, 0.2, 0.2), AngularDamping = 0 })

	test.step(math.round(60 * math.pi * math.sqrt(4.02 / 9.81)) - 1)
	test.near(weight.Position.X, -0.4, 0.02)
end)

test.case("a slider moves along its axis, as far as its limit", function()
	local weight =
		tied("SliderJoint", V(0, 5, 0), { JointAxis = V(1, -1, 0), UseLimits = true, LimitsMax = math.sqrt(8) })
	test.step(120)

	test.near(weight.Position, V(2, 3, 0), 0.03)
	test.near(weight.Orientation, Vector3.zero, 0.5)
end)

test.case("a ball joint swings any way, and hangs from its anchor", function()
	local weight = tied("BallJoint", V(1, 5, 1), { Anchor = V(-1, 0, -1) }, { LinearDamping = 3 })
	test.step(300)
	test.near(weight.Position, V(0, 5 - math.sqrt(2), 0), 0.05)
end)

test.case("a rope is slack until it is stretched", function()
	local weight = tied("Rope", V(0, 5, 0), { OtherAnchor = V(0, 6, 0), MaxDistance = 4 })

	test.step(29)
	test.near(weight.Position.Y, 5 - 9.81 / 8, 0.05)
	test.step(120)
	test.near(weight.Position.Y, 2, 0.05)
end)

for force, breaks in { [9] = true, [11] = false } do
	test.case(`a weld that breaks at {force} N {if breaks then "drops" else "holds"} a kilogram`, function()
		local weight, weld = tied("Weld", V(0, 5, 0), {})
		local broke = 0
		weld.Broke:Connect(function()
			broke += 1
		end)

		test.step(5)
		stage.on("Joint", "it.BreakForce = ...", force)
		test.step(30)
		test.eq({ broke, weld.IsBroken, weight.Position.Y < 4.5 }, { if breaks then 1 else 0, breaks, breaks })
	end)
end

test.case("a character pushes a hinged door open", function()
	stage.floor()
	local _, hinge = tied("Hinge", V(0, 1.1, -2), { Anchor = V(-0.8, 0, 0) }, { Size = V(1.6, 2, 0.1) })
	local character = stage.enter()

	stage.hold("W", 120)
	assert(hinge.Angle > 45 and character.Position.Z < -5, "it walks through")
end)

test.case("a joint's Other must be a part or a sprite", function()
	test.fails(function()
		Instance.new("Hinge").Other = Instance.new("Frame")
	end, "a part or a sprite")
end)
