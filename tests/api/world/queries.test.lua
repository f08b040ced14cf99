local stage = require("./stage")

local V = Vector3.new

test.case("a ray takes a unit and a distance, and then its options", function()
	local near, far = stage.part(V(0, 0, -5), Vector3.one), stage.part(V(0, 0, -9), Vector3.one)

	test.eq(Physics.Raycast(Vector3.zero, V(0, 0, -1), 4), nil)
	test.near(Physics.Raycast(Vector3.zero, V(0, 0, -1), 5).Distance, 4.5)
	test.eq(Physics.Raycast(Vector3.zero, V(0, 0, -1), 20, { Ignore = near }).Entity, far)
	test.fails(function()
		Physics.Raycast(Vector3.zero, V(0, 0, -1), -1)
	end, "0 or more")
end)

test.case("an overlap goes by shapes, and not by their bounds", function()
	local box = stage.part(V(2, 0, 0), V(2, 2, 2))
	local ball = stage.part(V(-2, 2, 0), V(2, 2, 2), { Shape = "Sphere" })

	test.eq({ Physics.OverlapSphere(Vector3.zero, 0.9) }, { 0, {} })
	test.eq({ Physics.OverlapSphere(Vector3.zero, 1.7) }, { 1, { box } })
	test.eq({ Physics.OverlapSphere(Vector3.zero, 1.9) }, { 2, { box, ball } })
	test.eq({ Physics.OverlapSphere(Vector3.zero, 9, box) }, { 1, { ball } })

	test.eq((Physics.OverlapBox(Vector3.zero, V(0.1, 0.1, 2))), 0)
	test.eq({ Physics.OverlapBox(Vector3.zero, V(0.1, 0.1, 2), V(0, 90, 0)) }, { 1, { box } })
end)

test.case("a shape cast gives every hit, nearest first", function()
	local far, near = stage.part(V(0, 0, -9), Vector3.one), stage.part(V(0.9, 0, -5), Vector3.one)
	stage.part(V(1.1, 0, -7), Vector3.one)
	local count, hits = Physics.Shapecast("Box", Vector3.one, Vector3.zero, V(0, 0, -20))

	test.eq({ count, hits[1].Entity, hits[2].Entity }, { 2, near, far })
	test.near(V(hits[1].Distance, hits[1].Fraction, hits[1].Position.Z), V(4, 0.2, -4.5))
	test.near(hits[2].Normal, V(0, 0, 1))
	test.near(select(2, Physics.Shapecast("Sphere", 0.5, Vector3.zero, V(0, 0, -20)))[1].Distance, 8.25)
	test.fails(function()
		Physics.Shapecast("Cone", 1, Vector3.zero, Vector3.one)
	end, "takes Box, Sphere")
end)

test.case("no query finds a part whose CanQuery is false", function()
	stage.part(V(0, 0, -5), Vector3.one, { CanQuery = false })
	test.eq({ Physics.Raycast(Vector3.zero, V(0, 0, -9)), (Physics.OverlapSphere(Vector3.zero, 9)) }, { nil, 0 })
end)

test.case("a hit on a character names the limb", function()
	local dummy = Instance.new("Character", World)
	dummy.Position, dummy.Orientation = V(0, 0, -5), V(0, 180, 0)
	local function limbAt(x, y)
		local hit = Physics.Raycast(V(x, y, 0), V(0, 0, -9))
		test.eq(hit.Entity, dummy)
		return hit.Limb.Name
	end

	test.eq(
		{ limbAt(0, 0.8), limbAt(0, 0.1), limbAt(0.33, 0.1), limbAt(-0.1, -0.6) },
		{ "Head", "Torso", "LeftArm", "RightLeg" }
	)
	test.eq(Physics.Raycast(stage.part(V(9, 0, 0), Vector3.one).Position + V(0, 5, 0), V(0, -9, 0)).Limb, nil)
end)

test.case("over a bad link, a shot or a blast at what a player sees hits it", function()
	stage.floor()
	stage.enter()
	test.server([[
		local foe = Instance.new("Character", World)
		foe.Name, foe.Position, foe.MoveDirection, foe.WalkSpeed = "Foe", Vector3.new(-30, 1, -10), Vector3.xAxis, 8
		foe.attr.rays, foe.attr.blasts, foe.attr.unaided = 0, 0, 0
		EventTable("Shot", EventTable.ToServer, { { "at", EventTable.Vec3 } }).OnServerEvent:Connect(function(player, at)
			local from, seen = at + Vector3.new(0, 0, 5), { AsSeenBy = player }
			local hit = Physics.Raycast(from, -Vector3.zAxis, 9, seen)
			foe.attr.rays += if hit and hit.Limb.Name == "Head" then 1 else 0
			foe.attr.blasts += Physics.OverlapSphere(at, 0.1, seen)
			foe.attr.unaided += Physics.OverlapSphere(at, 0.1)
		end)
	]])
	local guest = test.join({ Latency = 0.075, Loss = 0.02 })
	test.step(90)

	for _ = 1, 20 do
		guest:run([[
			local shots = EventTable("Shot", EventTable.ToServer, { { "at", EventTable.Vec3 } })
			shots:FireServer(World:FindFirstChild("Foe").DrawnPosition + Vector3.new(0, 0.66, 0))
		]])
		test.step(10)
	end
	test.step(60)

	local counts = test.find("Foe").attr
	test.eq({ counts.rays, counts.blasts, counts.unaided }, { 20, 20, 0 })
end)
