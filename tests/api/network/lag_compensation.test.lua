local link = require("./link")
local stage = require("../world/stage")

local V = Vector3.new

local DECLARE = [[local Shot = EventTable("Shot", EventTable.ToServer, { { "from", EventTable.Vec3 } }, ...)]]
local JUDGE = [[
	local function judge(player, from)
		local hit = Physics.Raycast(from, Vector3.new(0, 0, -20), { AsSeenBy = player, Ignore = World:FindFirstChild("Shield") })
		screen.attr.shots = (screen.attr.shots or 0) + 1
		screen.attr.hits = (screen.attr.hits or 0) + (if hit and hit.Entity.Name == "Runner" then 1 else 0)
	end
]]
local LISTENERS = {
	OnServerEvent = "Shot.OnServerEvent:Connect(judge)",
	Received = "Shot.Received:Connect(function(sender, from) judge(Players.Get(sender), from) end)",
	Update = "function Update() for i = 1, Shot.count do judge(Players.Get(Shot.sender[i]), Shot.from[i]) end end",
}

local function runner()
	stage.shared("Runner", V(0, 1, 0), V(0.4, 2, 0.4))
	link.drive("Runner", 8)
end

-- Fires 20 shots at where the runner is drawn, and returns how many were judged and how many hit.
local function shoot(guest, listener, aside, options)
	test.server(`{DECLARE}\n{JUDGE}\n{listener}`, options)
	guest:run(DECLARE, options)
	test.step(120)
	for _ = 1, 20 do
		guest:run(
			[[EventTable("Shot"):FireServer(World:FindFirstChild("Runner").DrawnPosition + Vector3.new(..., 0, 10))]],
			aside or 0
		)
		test.step(7)
	end
	test.step(90)
	return { screen.attr.shots, screen.attr.hits }
end

for name, listener in LISTENERS do
	link.eachJoined(`20 of 20 shots hit a runner, from {name}`, function(client)
		runner()
		test.eq(shoot(client.guest, listener), { 20, 20 })
	end)
end

link.eachJoined("shots that pass beside the drawn runner miss", function(client)
	runner()
	test.eq(shoot(client.guest, LISTENERS.OnServerEvent, 0.4), { 20, 0 })
end)

link.eachJoined("a walking character is hit where it is drawn", function(client)
	stage.floor()
	stage.shared("Runner", V(0, 0.92, 0), V(0.7, 1.8, 0.7), { MoveDirection = V(1, 0, 0), WalkSpeed = 10 }, "Character")
	test.eq(shoot(client.guest, LISTENERS.OnServerEvent), { 20, 20 })
end)

link.eachJoined("Ignore passes through what stands in the way", function(client)
	runner()
	stage.shared("Shield", V(0, 1, 5), V(500, 5, 1))
	test.eq(shoot(client.guest, LISTENERS.OnServerEvent), { 20, 20 })
end)

link.eachJoined("a wall stops a compensated shot", function(client)
	runner()
	stage.shared("Wall", V(0, 1, 5), V(500, 5, 1))
	test.eq(shoot(client.guest, LISTENERS.OnServerEvent), { 20, 0 })
end)

test.case("each unreliable shot that arrives hits", function()
	runner()
	local shots, hits = table.unpack(shoot(test.join(link.LOSSY), LISTENERS.OnServerEvent, 0, { Unreliable = true }))
	assert(shots >= 15 and hits == shots, `{hits} of {shots} hit`)
end)

test.case("a cast goes back 0.5 s at most", function()
	runner()
	local listener = [[Shot.OnServerEvent:Connect(function(player)
		local now = World:FindFirstChild("Runner").Position
		local hit = Physics.Raycast(now - Vector3.new(50, 0, 0), Vector3.new(100, 0, 0), { AsSeenBy = player })
		screen.attr.rewound = (now.X - 0.2 - hit.Position.X) / 8
	end)]]
	shoot(test.join({ Latency = 0.5 }), listener)
	test.near(screen.attr.rewound, 0.5, 0.02)
end)

test.case("Ignore takes an entity or a list", function()
	local near, middle = stage.shared("Near", V(0, 0, -2), V(1, 1, 1)), stage.shared("Middle", V(0, 0, -4), V(1, 1, 1))
	local far = stage.shared("Far", V(0, 0, -6), V(1, 1, 1))
	local function hit(options)
		return Physics.Raycast(Vector3.zero, V(0, 0, -10), options).Entity
	end
	test.eq(
		{ hit({}), hit({ Ignore = near }), hit({ Ignore = { near, middle } }), hit({ near }) },
		{ near, middle, far, middle }
	)
end)

for claim, case in
	{
		["AsSeenBy refuses a part"] = { "{ AsSeenBy = it }", "AsSeenBy" },
		["AsSeenBy refuses a user ID"] = { "{ AsSeenBy = 1 }", "AsSeenBy" },
		["Ignore refuses a name"] = { [[{ Ignore = "Rock" }]], "an entity or an array of entities" },
	}
do
	test.case(claim, function()
		stage.shared("Rock", V(0, 0, 0), V(1, 1, 1))
		test.fails(function()
			stage.on("Rock", `Physics.Raycast(Vector3.zero, Vector3.one, {case[1]})`)
		end, case[2])
	end)
end
