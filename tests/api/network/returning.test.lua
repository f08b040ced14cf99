local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

test.case("a character that has left its own client walks again once it is back", function()
	stage.floor(400)
	stage.enter()
	stage.shared("Far", V(150, 0, 0), Vector3.one)
	stage.on("Far", "World.StreamRadius, Players.All()[1].StreamFocus = 30, it")
	test.step(10)
	test.eq(Players.LocalPlayer.Character, nil)

	test.server("Players.All()[1].StreamFocus = nil")
	test.step(2)
	stage.hold("W", 60)
	test.near(Players.LocalPlayer.Character.Position.Z, -5, 0.3)
end)

test.case("the server simulates an owned part for as long as its owner lacks it", function()
	stage.shared("Floor", V(0, -0.5, 0), V(900, 1, 900), { AlwaysReplicate = true })
	stage.enter()
	stage.shared("Box", V(5, 20, 0), Vector3.one, { Anchored = false })
	stage.on("Box", "World.StreamRadius, it.NetworkOwner, it.Velocity = 30, Players.All()[1], ...", V(30, 0, 0))

	test.step(400)
	local position = stage.on("Box", "return it.Position")
	assert(position.X > 60 and position.Y < 1, `it is at {position}`)
end)

test.case("a client's write to the position of a part that only spins stays", function()
	local client = link.join({ Latency = 0 })
	stage.shared("Top", V(0, 0, 0), Vector3.one)
	stage.on("Top", "function Update() it.Orientation += Vector3.new(0, 1, 0) end")
	test.step(10)
	stage.on("Top", "it.Position = ...", V(1 / 3, 0, 0))
	test.step(60)
	test.eq(client.read("Top", "Position"), V(1 / 3, 0, 0))

	client.guest:run("World:FindFirstChild('Top').Position = Vector3.one * 9")
	test.step(30)
	test.eq(client.read("Top", "Position"), V(9, 9, 9))
end)

local SHOOTING = [[
	local Shot = EventTable("Shot", EventTable.ToServer, { { "x", EventTable.F32 } })
	function Update()
		it.Position += Vector3.new(0.5, 0, 0)
		for index = 1, Shot.count do
			if screen.attr.blocks then
				Instance.new("Part", World).Position = Vector3.new(Shot.x[index], 0, 5)
			end
			local options = { AsSeenBy = Players.Get(Shot.sender[index]) }
			local hit = Physics.Raycast(Vector3.new(Shot.x[index], 0, 9), Vector3.new(0, 0, -20), options)
			screen.attr.hit = hit and hit.Entity.Name or "nothing"
		end
	end
]]

for name, options in { ["a perfect link"] = false, ["a slow link"] = { Latency = 0.1 } } do
	test.case(`on {name} a shot meets what was drawn, and not what has moved or appeared since`, function()
		stage.shared("Target", V(0, 0, 0), Vector3.one / 5)
		stage.on("Target", `screen.attr.blocks = true {SHOOTING}`)
		local guest = test.join(options or nil)
		test.step(60)

		guest:run([[EventTable("Shot"):Push(World:FindFirstChild("Target").DrawnPosition.X)]])
		test.step(30)
		test.eq(screen.attr.hit, "Target")
	end)
end
