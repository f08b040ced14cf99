local build = require("../build")
local stage = require("./stage")
local writeRig = require("./rig")

local V = Vector3.new

-- The client's own model, and a group that follows one of its bones.
local function model(bone)
	writeRig()
	local made = Instance.new("Group", World)
	local follower = Instance.new("Group", made)
	made.Mesh, follower.Bone = "rig.gltf", bone or "Top"
	return made, follower
end

local function serverModel(prefab)
	writeRig()
	test.server(
		[[local made = Instance.new(..., World)
		local follower = Instance.new("Group", made)
		made.Name, made.Mesh, follower.Name, follower.Bone = "Model", "rig.gltf", "Follower", "Top"]],
		prefab
	)
	test.step()
	return test.find("Model"), test.find("Follower")
end

test.case("a model is drawn and hit at its own size and place, times its scale", function()
	stage.faceOrigin()
	local made = model()
	test.eq({ stage.hue(640, 340), stage.hue(640, 380), stage.hue(640, 270) }, { "red", "none", "none" })

	made.Scale = 2
	test.eq({ stage.hue(700, 230), stage.hue(720, 230) }, { "red", "none" })
	test.eq(Physics.Raycast(V(1.9, 3.9, 5), V(0, 0, -9)).Entity, made)
	test.eq(Physics.Raycast(V(1.9, 4.1, 5), V(0, 0, -9)), nil)
end)

-- A quarter of the way through. The spline is 4 × (3t² − 2t³) + 8 × t × (1 − t)².
for clip, height in { Rise = 1, Snap = 0, Swoop = 0.625 + 1.125 } do
	test.case(`the clip {clip} is interpolated as glTF specifies`, function()
		local made, follower = model()
		made:PlayAnimation(clip)
		test.step(15)
		test.near(follower.WorldPosition, V(0, height, 0))
	end)
end

test.case("a rotation is interpolated at an even rate, and a follower is measured from its bone", function()
	local made, follower = model("Tip")
	made.Position, made.Scale, follower.Position = V(0, 5, 0), 3, V(0, 0, -1)
	made:PlayAnimation("Turn")
	test.step(20)

	test.near(follower.WorldOrientation, V(0, 30, 0), 0.05)
	test.near(follower.WorldPosition, V(-2, 5, -math.sqrt(12)))
	test.near(follower.DrawnPosition, follower.WorldPosition)
end)

test.case("skins and morphs move what is drawn", function()
	stage.faceOrigin()
	local made = model()
	test.eq({ stage.hue(640, 230), stage.hue(730, 295) }, { "none", "none" })

	made:PlayAnimation("Rise")
	test.step(30)
	test.eq({ stage.hue(640, 230), stage.hue(640, 200) }, { "red", "none" })

	made:PlayAnimation("Lean")
	test.step(30)
	test.eq({ stage.hue(730, 295), stage.hue(640, 295), stage.hue(640, 355) }, { "red", "none", "red" })
end)

test.case("a clip blends in over its fade, at its speed", function()
	local made, follower = model()
	made:PlayAnimation("Idle")
	test.step()
	made:PlayAnimation("Rise", 1, 0.5)
	test.step(30)
	test.near(follower.WorldPosition, V(1, 0.5, 0))
end)

test.case("a clip loops and says so, plays once if asked, and stops where it is", function()
	local made, follower = model()
	local ended = {}
	made.AnimationEnded:Connect(function(name)
		table.insert(ended, name)
	end)
	test.eq({ #made:GetAnimations(), made:GetAnimations()[1], made:ActiveAnimation() }, { 8, "Rise", nil })

	made:PlayAnimation("Rise")
	test.step(70)
	made:PlayAnimation("Rise")
	test.step(65)
	test.eq({ ended, made:ActiveAnimation() }, { { "Rise", "Rise" }, "Rise" })

	made:StopAnimation()
	test.step(90)
	test.near(follower.WorldPosition.Y, 1)
	test.eq({ #ended, made:ActiveAnimation() }, { 2, nil })

	made:PlayAnimation("Swoop", 0, 1, false)
	test.step(200)
	test.near(follower.WorldPosition.Y, 4)
	test.eq({ ended[3], #ended, made:ActiveAnimation() }, { "Swoop", 3, nil })
end)

test.case("a server's clip is sent once, and a late joiner sees the right frame", function()
	serverModel("Group")
	stage.on("Model", [[it:PlayAnimation("Rise", 0, 0.1)]])
	test.step(150)
	test.eq(Profiler.Frame().BytesReceived < 20, true)

	local guest = test.join()
	test.step(150)
	local source = [[return World:FindFirstChild("Follower", true).WorldPosition.Y]]
	test.near(test.server(source), 2, 0.03)
	test.near(guest:run(source), 2, 0.03)
end)

test.case("a part on a bone collides where the bone is, on the server too", function()
	serverModel("Group")
	stage.on("Follower", [[Instance.new("Part", it).Position = Vector3.new(5, 0, 0) it.Parent:PlayAnimation("Rise")]])
	test.step(30)
	test.near(test.server("return Physics.Raycast(Vector3.new(5, 9, 0), Vector3.new(0, -20, 0)).Position.Y"), 2.5, 0.1)
end)

test.case("a character wears its mesh on the ground, facing its way, and plays its gaits", function()
	stage.floor()
	local character, follower = serverModel("Character")
	stage.on("Model", "it.Position = Vector3.new(0, 1, 0)")
	test.step(60)
	test.near(follower.WorldPosition, V(-2, 0.02, 0), 0.02)
	test.eq(character:ActiveAnimation(), "Idle")

	stage.on("Model", [[it.MoveDirection, it.WalkAnimation = Vector3.xAxis, "Swoop"]])
	test.step(3)
	test.eq(character:ActiveAnimation(), "Swoop")
	stage.on("Model", "it:ApplyImpulse(Vector3.new(0, 5, 0))")
	test.step(3)
	test.eq({ character:ActiveAnimation(), stage.on("Model", "return it:ActiveAnimation()") }, { "Jump", "Jump" })

	stage.on("Model", [[it:PlayAnimation("Lean")]])
	test.step(55)
	test.eq(character:ActiveAnimation(), "Lean")
	test.step(20)
	test.eq(character:ActiveAnimation(), "Swoop")

	stage.on("Model", [[it.DeathAnimation, it.Health = "Rise", 0]])
	test.step(120)
	test.near(follower.DrawnPosition.Y, 4.02, 0.03)
end)

test.case("a model takes the place of a character's limbs, which come back without it", function()
	writeRig()
	stage.faceOrigin()
	local character = Instance.new("Character", World)
	character:FindFirstChild("Torso").Color = stage.BLUE
	build.part(character, { Position = V(3, 0, 0), Color = stage.GREEN })

	character.Mesh = "rig.gltf"
	character:PlayAnimation("Snap")
	test.eq({ stage.hue(640, 355), stage.hue(748, 360) }, { "red", "green" })
	character.Mesh = nil
	test.eq(stage.hue(640, 355), "blue")
end)

test.case("mistakes name the cure", function()
	local made, follower = model("Tpo")
	test.fails(function()
		made:PlayAnimation("Rize")
	end, "did you mean Rise")
	test.fails(function()
		follower:PlayAnimation("Rise")
	end, "a Group or Character that has a Mesh")
	test.step()
	assert(string.find(test.log(), "rig.gltf has no bone Tpo; did you mean Top"), "it warns")

	made.Mesh = "missing.glb"
	test.fails(function()
		made:GetAnimations()
	end, "missing.glb")
end)

test.case("what is dropped from a bone, or picked up onto one, can stay in place", function()
	local made, follower = model()
	made:PlayAnimation("Rise", 0, 1, false)
	test.step(70)

	follower:SetParent(World, true)
	test.near(follower.WorldPosition, V(0, 4, 0))
	follower.Position = V(1, 5, 0)
	follower:SetParent(made, true)
	test.near(follower.WorldPosition, V(1, 5, 0))
end)
