local make = require("./make")
local v = Vector2.new

local function loose(x, y, width, height, properties)
	local body = make.solid(x, y, width, height, properties)
	body.Anchored = false
	return body
end

test.case("anchored sprites touch one another and tiles, and a fast one misses nothing", function()
	local hero, coin = make.solid(0, 100, 10, 10), make.solid(30, 100, 10, 10, { CanCollide = false })
	local touched, ended = make.record(hero.Touched), make.record(hero.TouchEnded)
	local map = make.level({ "#" })

	for _, place in { v(25, 100), v(26, 100), v(8, 8) } do
		hero.Position = place
		test.step()
	end
	test.eq({ touched, ended }, { { coin, map }, { coin } })

	local hits = make.record(coin.Touched)
	local bullet = make.solid(-1010, 100, 2, 2, { Velocity = v(6000, 0) })
	test.step(20)
	test.eq(hits, { bullet })
end)

test.case("a ray finds the nearest collider or tile, even along a seam", function()
	local map, ball = make.level({ "", "...#", "...#" }), make.solid(20, 32, 10, 10, { Collider = "Circle" })

	local hit = Physics2D.Raycast(v(0, 32), v(100, 0))
	test.eq({ hit.Entity, hit.Normal }, { ball, v(-1, 0) })
	test.near(hit.Distance, 15, 0.01)

	hit = Physics2D.Raycast(v(0, 32), Vector2.xAxis, 5000, { Ignore = ball })
	test.eq({ hit.Entity, hit.Cell.X }, { map, 3 })
	test.near(hit.Position, v(48, 32), 0.01)
	test.eq(Physics2D.Raycast(v(0, 32), v(14, 0)), nil)
end)

test.case("overlaps give a count and the entities, by their true shapes", function()
	local ball, box = make.solid(0, 0, 20, 20, { Collider = "Circle" }), make.solid(40, 0, 20, 20, { Rotation = 45 })
	make.box(0, 0, 100, 100)

	test.eq({ Physics2D.OverlapCircle(v(18, 0), 8.5) }, { 2, { ball, box } })
	test.eq({ Physics2D.OverlapBox(v(13, 13), v(5, 5)) }, { 0, {} })
	test.eq({ Physics2D.OverlapBox(v(20, 0), v(30, 1), { Ignore = ball }) }, { 1, { box } })
	test.eq(Physics2D.OverlapBox(v(18, 0), v(30, 1), 90), 0)
end)

test.case("a loose sprite falls by gravity and rests on tiles", function()
	make.level({ [40] = "########" })
	local crate = loose(60, 0, 16, 16)
	local touched = make.record(crate.Touched)

	test.step(30)
	test.near(crate.Velocity, v(0, 490), 1)
	test.near(crate.Position.Y, 122.5, 5)
	test.step(180)
	test.near(crate.Position, v(60, 39 * 16 - 8), 1)
	assert(#touched > 0, "it touched nothing")
end)

test.case("with no friction a box slides over seams, and with restitution a ball bounces", function()
	make.level({ [3] = string.rep("#", 60) })
	local sled = loose(20, 24, 16, 16, { Friction = 0, Velocity = v(200, 0) })
	local ball = loose(800, -96, 16, 16, { Collider = "Circle", Restitution = 1 })

	test.step(60)
	test.near(sled.Position, v(220, 24), 1)
	test.near(sled.Rotation, 0, 0.5)
	test.near(ball.Position.Y, -96, 15)
end)

test.case("impulses and forces act by mass, which is area times density", function()
	World2D.Gravity = Vector2.zero
	local crate = loose(0, 0, 10, 20, { Density = 2 })
	test.near(crate:GetMass(), 400)

	crate:ApplyImpulse(v(4000, 0))
	test.near(crate.Velocity, v(10, 0))
	crate:ApplyForce(v(0, 24000))
	test.step(2)
	test.near(crate.Velocity, v(10, 1), 0.01)

	-- A box's inertia is its mass × (width² + height²) ÷ 12.
	crate:ApplyTorque(400 * 500 / 12 * 60)
	test.step()
	test.near(crate.AngularVelocity, math.deg(1), 0.1)
end)

test.case("a loose sprite passes up through a one-way floor, and Move pushes it along", function()
	make.solid(100, 100, 600, 10, { OneWay = true })
	local crate = loose(100, 140, 10, 10, { Velocity = v(0, -450), FixedRotation = true })
	test.step(120)
	test.near(crate.Position, v(100, 90), 0.5)

	local hero = make.solid(80, 90, 10, 10)
	for _ = 1, 60 do
		hero:Move(v(1, 1))
		test.step()
	end
	assert(crate.Position.X > 125 and hero.Position.X < crate.Position.X, "it was not pushed")
end)

test.case("a hinge's motor turns its parent as far as its limit", function()
	local door = loose(140, 100, 80, 10)
	local hinge = make.new("Hinge", { Anchor = v(-40, 0), UseLimits = true, LimitsMin = -80, LimitsMax = 0 }, door)
	hinge.UseMotor, hinge.MotorTargetVelocity = true, -40

	test.step(60)
	test.near(hinge.Angle, -40, 2)
	test.step(120)
	test.near(hinge.Angle, -80, 1)
	test.near(door.Position, v(100, 100) + v(math.cos(math.rad(80)), -math.sin(math.rad(80))) * 40, 1)
end)

test.case("a weld holds, a slider slides and a rope hangs", function()
	local post = make.box(0, 0, 10, 10)
	local sign, lift, bob = loose(30, 0, 20, 10), loose(200, 0, 10, 10), loose(400, 0, 10, 10)

	make.new("Weld", { Other = post }, sign)
	make.new("SliderJoint", { JointAxis = v(1, 1), UseLimits = true, LimitsMax = 50 * math.sqrt(2) }, lift)
	make.new("Rope", { MaxDistance = 70 }, bob)
	test.step()
	post.Position = v(0, 20)
	test.step(120)

	test.near(sign.Position, v(30, 20), 0.5)
	test.near(lift.Position, v(250, 50), 0.5)
	test.near(bob.Position, v(400, 70), 0.5)
end)

test.case("a joint breaks under more than its BreakForce, and holds under less", function()
	for _, prefab in { "Hinge", "Rope" } do
		local weight = loose(0, 0, 10, 10)
		local joint = make.new(prefab, { BreakForce = 100 * 980 * 1.2 }, weight)
		local broke = make.record(joint.Broke)
		test.step(60)
		test.eq(#broke, 0)

		joint.BreakForce = 100 * 980 * 0.8
		test.step(30)
		test.eq({ #broke, joint.IsBroken }, { 1, true })
		assert(weight.Position.Y > 50, "it did not fall")
		weight:Destroy()
	end
end)

test.case("a falling sprite stops when it is anchored", function()
	local crate = loose(0, 0, 16, 16)
	test.step(30)
	crate.Anchored = true

	local place = crate.Position
	test.step(30)
	test.eq(crate.Position, place)
end)
