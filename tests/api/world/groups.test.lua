local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

local function group(parent, position, orientation)
	local made = Instance.new("Group", parent)
	made.Position, made.Orientation = position, orientation or Vector3.zero
	return made
end

local function under(x, z)
	local hit = Physics.Raycast(V(x, 50, z), V(0, -100, 0))
	return hit and hit.Entity
end

test.case("a part is measured from its parent, through every level of a group", function()
	local cart = group(World, V(10, 0, 0), V(0, 90, 0))
	local mast = build.part(Instance.new("Folder", cart), { Position = V(0, 0, -2) })
	local flag = build.part(mast, { Position = V(1, 3, 0), Orientation = V(0, 45, 0) })

	test.near(mast.WorldPosition, V(8, 0, 0))
	test.near(flag.WorldPosition, V(8, 3, -1))
	test.near(flag.WorldOrientation, V(0, 135, 0))
	test.near(mast.LookVector, V(-1, 0, 0))
	test.eq({ under(8, 0), under(8, -1), under(10, 0) }, { mast, flag, nil })

	cart.Position = V(20, 0, 0)
	test.eq({ under(8, 0), under(18, 0) }, { nil, mast })
	test.near(flag.DrawnPosition, V(18, 3, -1))
end)

test.case("outside a group a part ignores its parent", function()
	local child = build.part(stage.part(V(5, 5, 5), Vector3.one), { Position = V(1, 2, 3) })
	test.eq(child.WorldPosition, V(1, 2, 3))
end)

test.case("writing a world position or orientation sets the local one", function()
	local part = build.part(group(World, V(10, 0, 0), V(0, 90, 0)))
	part.WorldPosition, part.WorldOrientation = V(10, 1, 4), V(0, 30, 0)

	test.near(part.Position, V(-4, 1, 0))
	test.near(part.Orientation, V(0, -60, 0))
end)

test.case("points go between a part's space and the world's", function()
	local part = stage.part(V(1, 2, 3), V(5, 5, 5), { Orientation = V(0, 90, 0) })

	test.near(part:TransformPoint(V(0, 0, -1)), V(0, 2, 3))
	test.near(part:InverseTransformPoint(V(0, 2, 3)), V(0, 0, -1))
end)

test.case("Rotate turns about an axis of the world, on top of what is there", function()
	local part = stage.part(Vector3.zero, Vector3.one, { Orientation = V(30, 0, 0) })
	part:Rotate(Vector3.yAxis, 90)

	test.near(part.Orientation, V(30, 90, 0))
	test.fails(function()
		part:Rotate(Vector3.zero, 1)
	end, "not zero")
end)

test.case("SetParent keeps a part in place only when asked", function()
	local cart, part = group(World, V(10, 0, 0), V(0, 90, 0)), stage.part(V(3, 0, 1), Vector3.one)

	part:SetParent(cart, true)
	test.near(part.WorldPosition, V(3, 0, 1))
	test.near(part.Orientation, V(0, -90, 0))

	part:SetParent(World)
	test.near(part.WorldPosition, V(-1, 0, -7))
end)

test.case("a loose group falls and lands as one body", function()
	stage.floor()
	test.server([[
		local table = Instance.new("Group", World)
		table.Name, table.Position, table.Anchored = "Table", Vector3.new(0, 5, 0), false
		local top = Instance.new("Part", table)
		top.Name, top.Size = "Top", Vector3.new(4, 0.5, 1)
		for _, x in { -1.5, 1.5 } do
			local leg = Instance.new("Part", table)
			leg.Size, leg.Position = Vector3.new(1, 2, 1), Vector3.new(x, -1.25, 0)
		end
	]])
	test.step(150)

	test.near(test.find("Table").Position, V(0, 2.25, 0), 0.03)
	test.eq(test.find("Top").Position, Vector3.zero)
	test.eq(under(0, 0).Name, "Top")
	test.near(stage.on("Table", "return it:GetMass()"), 2 + 2 + 2)

	stage.on("Top", "it:ApplyImpulse(Vector3.new(0, 30, 0))")
	test.near(stage.on("Table", "return it.Velocity.Y"), 5, 0.1)
end)

test.case("a loose part in an anchored group falls in the world, and is still measured from the group", function()
	stage.floor()
	test.server([[
		local house = Instance.new("Group", World)
		house.Position, house.Orientation = Vector3.new(10, 4, 0), Vector3.new(0, 0, 90)
		local crate = Instance.new("Part", house)
		crate.Name, crate.Anchored = "Crate", false
	]])
	test.step(120)

	test.near(test.find("Crate").WorldPosition, V(10, 0.5, 0), 0.03)
	test.near(test.find("Crate").Position, V(-3.5, 0, 0), 0.03)
end)

test.case("a moving group carries a character that stands on one of its parts", function()
	test.server([[
		local raft = Instance.new("Group", World)
		raft.Name = "Raft"
		local deck = Instance.new("Part", raft)
		deck.Size, deck.Position = Vector3.new(6, 1, 6), Vector3.new(0, -0.5, 0)
	]])
	local character = stage.enter()

	for step = 1, 60 do
		stage.on("Raft", "it.Position = Vector3.new(..., 0, 0)", step / 6)
		test.step()
	end
	test.step(2)
	test.near(character.Position, V(10, 0.92, 0), 0.05)
end)

test.case("a group is touched by what touches its parts", function()
	stage.floor()
	test.server([[
		local bomb = Instance.new("Group", World)
		bomb.Name, bomb.Position, bomb.Anchored = "Bomb", Vector3.new(0, 2, 0), false
		Instance.new("Part", bomb)
		Instance.new("Part", bomb).Position = Vector3.new(0.5, 0, 0)
		bomb.Touched:Connect(function(other) bomb.attr.touched = (bomb.attr.touched or "") .. other.Name end)
	]])
	test.step(60)
	test.eq(test.find("Bomb").attr.touched, "Floor")
end)

test.case("a group's parts are drawn where it puts them", function()
	stage.faceOrigin()
	local cart = group(World, Vector3.zero)
	build.part(cart, { Position = V(5, 0, 0), Color = stage.RED })
	test.eq(stage.hue(820, 360), "red")

	cart.Orientation = V(0, 0, 90)
	test.eq({ stage.hue(820, 360), stage.hue(640, 180) }, { "none", "red" })
end)

test.case("a scene's group holds parts, lights and joints", function()
	test.write(
		"scenes/main.ron",
		[[(Prefab: "Group", Position: (10, 0, 0), Children: [
			(Name: "Post", Position: (0, 2, 0), Shape: "Capsule", Friction: 0.1, Children: [(Prefab: "SpotLight", Name: "Lamp", Range: 4)]),
			(Name: "Sign", Position: (0, 2, 2), Anchored: false, Children: [(Prefab: "Weld", Other: "Post")]),
		])]]
	)
	test.step(30)

	test.near(test.find("Lamp").WorldPosition, V(10, 2, 0))
	test.near(test.find("Sign").WorldPosition, V(10, 2, 2), 0.02)
end)

test.case("a property of one kind of entity is refused on another", function()
	local part = stage.part(Vector3.zero, Vector3.one)

	for property, message in { Scale = "a part has Size", Range = "only a PointLight or a SpotLight" } do
		test.fails(function()
			part[property] = 2
		end, message)
	end
	test.fails(function()
		return Instance.new("Frame").LookVector
	end, "is for 3D parts")
end)
