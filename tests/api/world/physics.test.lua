local build = require("../build")
local stage = require("./stage")

local V = Vector3.new
local LOOSE = { Anchored = false }

test.case("a fall follows the closed form, on the server and as the client has it", function()
	test.server("Physics.Gravity = 20")
	local crate = stage.shared("Crate", V(0, 100, 0), V(1, 1, 1), { Anchored = false, Velocity = V(3, 10, 0) })

	test.step(29)
	for _, t in { 0.5, 1, 1.5, 2 } do
		-- A step's error is at most half of a step's gain in speed, for each second.
		local expected = V(3 * t, 100 + 10 * t - 20 * t * t / 2, 0)
		test.near(stage.on("Crate", "return it.Position"), expected, 20 * t / 120)
		test.near(crate.Position, expected, 20 * t / 120)
		test.near(crate.Velocity, V(3, 10 - 20 * t, 0))
		test.step(30)
	end
	test.eq(Physics.Gravity, V(0, -20, 0))
end)

test.case("each shape rests on its own underside, and then nothing is sent", function()
	stage.floor()
	for index, shape in { "Box", "Sphere", "Cylinder" } do
		stage.shared(shape, V(5 * index, 3, 0), V(2, 2, 2), { Anchored = false, Shape = shape })
	end
	test.step(240)

	local bytes = 0
	for index, shape in { "Box", "Sphere", "Cylinder" } do
		test.near(test.find(shape).Position, V(5 * index, 1, 0), 0.03)
		test.step()
		bytes += Profiler.Frame().BytesReceived
	end
	assert(bytes < 40, bytes)
end)

test.case("a sleeping part falls when its support is destroyed, moved, or let through", function()
	for index, change in
		{
			"it:Destroy()",
			"it.Position += Vector3.new(0, 0, 30)",
			"it.CanCollide = false",
			"it.Size = Vector3.one * 0.1",
		}
	do
		stage.shared(`Shelf{index}`, V(10 * index, 0, 0), V(4, 1, 4))
		local crate = stage.shared(`Crate{index}`, V(10 * index + 1, 1, 0), V(1, 1, 1), LOOSE)
		test.step(200)
		test.eq(crate.Velocity, Vector3.zero)

		stage.on(`Shelf{index}`, change)
		test.step(60)
		assert(crate.Position.Y < -2, change)
	end
end)

test.case("a moving platform carries a crate, and anchoring holds one still", function()
	stage.shared("Belt", V(0, -0.5, 0), V(10, 1, 10))
	local crate = stage.shared("Crate", V(0, 0.5, 0), V(1, 1, 1), LOOSE)
	test.step(200)
	stage.on("Belt", "Tween.TweenProperty(it, 'Position', Vector3.new(4, -0.5, 0), 4)")
	test.step(270)
	test.near(crate.Position, V(4, 0.5, 0), 0.1)

	stage.on("Crate", "it.Position, it.Anchored = Vector3.new(0, 9, 0), true")
	test.step(30)
	test.eq(crate.Position, V(0, 9, 0))
end)

test.case("an impulse adds itself over the mass, which is the volume", function()
	test.server("Physics.Gravity = Vector3.zero")
	local crate = stage.shared("Crate", V(0, 0, 0), V(2, 2, 2), LOOSE)
	stage.on("Crate", "it:ApplyImpulse(Vector3.new(16, 0, 0))")
	test.step(60)
	test.near(crate.Velocity, V(2, 0, 0))
	test.near(crate.Position, V(2, 0, 0))

	test.fails(function()
		crate:ApplyImpulse(V(1, 0, 0))
	end, "only for server scripts")
end)

test.case("Touched and TouchEnded fire once each, on both sides, also where nothing collides", function()
	local gate = stage.shared("Gate", V(0, 0, 0), V(4, 1, 4), { CanCollide = false })
	local heard = build.diary(gate, { "Touched", "TouchEnded" })
	stage.on(
		"Gate",
		"for _, name in { 'Touched', 'TouchEnded' } do it[name]:Connect(function(other) print(name, other) end) end"
	)

	stage.shared("Wall", V(0, 0, 0), V(1, 1, 1), { CanCollide = false })
	stage.shared("Ball", V(1, 3, 1), V(1, 1, 1), LOOSE)
	test.step(90)
	test.eq(heard, { "Touched Ball", "TouchEnded Ball" })
	test.eq(string.gsub(test.log(), "%s+", " "), "[server] Touched Ball [server] TouchEnded Ball ")
end)

test.case("a fast part touches a thin trigger that it is never inside", function()
	stage.shared("Gate", V(10.5, 0, 0), V(0.1, 9, 9), { CanCollide = false })
	stage.on("Gate", "it.Touched:Connect(function() it.attr.touches = (it.attr.touches or 0) + 1 end)")
	stage.shared("Shot", V(0, 0, 0), V(0.2, 0.2, 0.2), { Shape = "Sphere", Anchored = false, Velocity = V(60, 0, 0) })
	test.step(20)
	test.eq(test.find("Gate").attr.touches, 1)
end)

test.case("a part that falls fast is not missed by a thin floor", function()
	stage.shared("Sheet", V(0, 0, 0), V(10, 0.1, 10))
	local ball = stage.shared("Ball", V(0, 20, 0), V(0.3, 0.3, 0.3), { Anchored = false, Velocity = V(0, -120, 0) })
	test.step(120)
	test.near(ball.Position.Y, 0.2, 0.05)
end)

test.case("a ray gives the nearest hit within its length, as of the last write", function()
	local box = stage.part(V(0, 0, -10), V(2, 2, 2))
	local ball = stage.part(V(0, 0, -5), V(2, 2, 2), { Shape = "Sphere" })

	local hit = Physics.Raycast(V(0.6, 0, 0), V(0, 0, -100))
	test.eq(hit.Entity, ball)
	test.near(hit.Position, V(0.6, 0, -4.2))
	test.near(hit.Normal, V(0.6, 0, 0.8))
	test.near(hit.Distance, 4.2)

	test.eq(Physics.Raycast(Vector3.zero, V(0, 0, -3.9)), nil)
	test.eq(Physics.Raycast(Vector3.zero, Vector3.zero), nil)
	test.eq(Physics.Raycast(Vector3.zero, V(0, 0, -100), { ball }).Entity, box)

	ball:Destroy()
	box.Orientation = V(0, 45, 0)
	test.near(Physics.Raycast(Vector3.zero, V(0, 0, -100)).Distance, 10 - math.sqrt(2))
	box.Parent = nil
	test.eq(Physics.Raycast(Vector3.zero, V(0, 0, -100)), nil)
end)

test.case("a part that falls for ever is destroyed", function()
	local crate = stage.shared("Crate", V(0, -4990, 0), V(1, 1, 1), LOOSE)
	test.step(120)
	test.eq(crate:IsAlive(), false)
end)

test.case("no size, place or speed is too extreme to simulate", function()
	stage.floor()
	stage.enter()
	test.server([[
		local numbers = { 0, 1, -1, 2, 1e-30, 1e-3, 1e5, -3e38, 3e38 }
		local function any() return numbers[math.random(1, #numbers)] end
		local things = { Players.All()[1].Character }
		for index = 2, 8 do things[index] = Instance.new(if index == 2 then "Character" else "Part", World) end

		function Update()
			local thing, vector = things[math.random(1, #things)], Vector3.new(any(), any(), any())
			if thing:IsAlive() then
				thing[({ "Position", "Size", "Orientation", "Velocity" })[math.random(1, 4)] ] = vector
				thing.Anchored, thing.Shape = math.random() < 0.3, math.random(0, 2)
				thing.Touched:Once(function() end)
				thing:ApplyImpulse(vector)
			end
			Physics.Raycast(vector, Vector3.new(any(), any(), any()))
			Physics.Gravity = vector
		end
	]])
	stage.hold("W", 400)
	test.eq(test.log(), "")
end)
