local player = Players.LocalPlayer

-- Leaves one foe, which stands still in the open.
local function loneFoe()
	test.server([[
		for index, foe in Tags.Find("Foe") do
			foe.WalkSpeed, foe.Name = 0, `Foe{index}`
		end
		World:FindFirstChild("Foe1").Position = Vector3.new(2, 0.92, 6)
	]])
	test.step(10)
	return test.find("Foe1")
end

local function shootAt(point)
	World.Camera:LookAt(point)
	test.step()
	World.Camera:LookAt(point)
	test.key("PadR2")
	test.step(15)
end

test.case("three shots to the body beat a foe, and score", function()
	local foe = loneFoe()

	for _, health in { 65, 30, 0 } do
		shootAt(foe.Position)
		test.eq(foe.Health, health)
	end
	test.eq(test.find("Status").Text, "Health 100   Score 1")
end)

test.case("one shot to the head does, from over the shoulder too", function()
	local foe = loneFoe()
	test.key("V")
	test.step(30)

	shootAt(foe.Position + Vector3.new(0, 0.65, 0))
	test.eq(foe.Health, 0)
end)

test.case("the server ignores a shot from where the player is not", function()
	local foe = loneFoe()

	require("./weapon").Shot:FireServer(foe.Position + Vector3.zAxis, -Vector3.zAxis)
	test.step(5)
	test.eq(foe.Health, 100)
end)

test.case("a foe finds its way round the cover, and bites", function()
	task.wait(12)
	assert(player.Character.Health < 100, "the player is unhurt")
end)

test.case("the mouse fires, and a finger that looks round does not", function()
	local foe = loneFoe()
	World.Camera:LookAt(foe.Position)

	test.click(640, 360)
	test.step(15)
	test.eq(foe.Health, 65)

	test.touchDown(800, 200)
	test.step(15)
	test.eq(foe.Health, 65)
end)
