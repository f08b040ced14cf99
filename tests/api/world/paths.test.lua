local stage = require("./stage")

local V = Vector3.new

local function lengthOf(path)
	local length = 0
	for index = 2, #path do
		length += (path[index] - path[index - 1]).Magnitude
	end
	return length
end

local function find(from, to)
	return test.server("return Navigation.FindPath(...)", from, to)
end

-- It keeps how it arrived as an attribute.
local function walker(name, position)
	stage.shared(name, position, V(0.7, 1.8, 0.7), {}, "Character")
	stage.on(name, "it.Arrived:Connect(function(reached) it.attr.arrived = reached end)")
	return test.find(name)
end

local function send(name, goal)
	stage.on(
		name,
		"local goal = ... Navigation.MoveTo(it, if type(goal) == 'string' then World:FindFirstChild(goal) else goal)",
		goal
	)
end

-- A wall along Z, with a doorway at z = 5 that is one and a quarter metres wide.
local function divide()
	stage.floor(40)
	stage.shared("North", V(0, 2, -7.8125), V(1, 4, 24.375))
	stage.shared("South", V(0, 2, 12.8125), V(1, 4, 14.375))
end

test.case("over open ground a path is a straight line, whatever the ground's size", function()
	stage.floor(4000)
	local path = find(V(-70, 1, 13), V(90, 0, -45))

	test.eq(#path, 2)
	test.near(path[1], V(-70, 0, 13), 0.06)
	test.near(path[2], V(90, 0, -45), 0.06)
end)

test.case("a path round a wall is about the shortest, and keeps clear of it", function()
	stage.floor(60)
	stage.shared("Wall", V(0, 2, 2), V(1, 4, 16))
	local path = find(V(-6, 0, 0), V(6, 0, 0))

	test.near(lengthOf(path), 2 * math.sqrt(5.5 ^ 2 + 6 ^ 2) + 1 + 0.7, 0.7)
	for index = 2, #path do
		test.eq((Physics.Shapecast("Sphere", 0.45, path[index - 1] + Vector3.yAxis, path[index] + Vector3.yAxis)), 0)
	end
end)

test.case("a door that shuts, opens or stops colliding changes the paths at once", function()
	divide()
	local function isOpen()
		return find(V(-6, 0, 0), V(6, 0, 0)) ~= nil
	end

	test.eq(isOpen(), true)
	stage.shared("Door", V(0, 2, 5), V(0.2, 4, 2))
	test.eq(isOpen(), false)
	stage.on("Door", "it.Position += Vector3.new(0, 4, 0)")
	test.eq(isOpen(), true)
	stage.on("Door", "it.Position -= Vector3.new(0, 4, 0)")
	test.eq(isOpen(), false)
	stage.on("Door", "it.CanCollide = false")
	test.eq(isOpen(), true)
end)

test.case("there is no path to where there is no ground, and a client finds paths too", function()
	stage.floor(20)
	test.eq(Navigation.FindPath(Vector3.zero, V(30, 0, 0)), nil)
	test.eq(#Navigation.FindPath(Vector3.zero, V(8, 0, 0)), 2)
	test.fails(function()
		Navigation.MoveTo(Instance.new("Character", World), Vector3.zero)
	end, "only for server")
end)

test.case("a walker goes up a ramp to a floor above the one that it starts on", function()
	stage.floor(60)
	stage.shared("Deck", V(0, 2.9, 0), V(10, 0.2, 10))
	stage.shared("Ramp", V(0, 1.5, -9), V(3, 3, 8), { Shape = "Wedge" })
	local porter = walker("Porter", V(0, 1, 0))

	send("Porter", V(2, 3, 2))
	test.step(480)
	test.near(porter.Position, V(2, 3.92, 2), 0.1)
	test.eq(porter.attr.arrived, true)
end)

test.case("a walker that is shut out goes as near as it can, and says that it did not get there", function()
	divide()
	local porter = walker("Porter", V(-12, 1, 0))
	send("Porter", V(6, 0, 0))
	test.step(30)

	stage.shared("Door", V(0, 2, 5), V(1, 4, 2))
	test.step(240)
	test.eq(porter.attr.arrived, false)
	test.near(porter.Position, V(-0.9, 0.92, 0), 0.3)
end)

test.case("a walker chases an entity until it touches it, and Stop ends a walk in silence", function()
	divide()
	local hound, hare = walker("Hound", V(-8, 1, 0)), walker("Hare", V(8, 1, 0))
	stage.on("Hare", "it.MoveDirection = Vector3.new(0, 0, -0.4)")
	send("Hound", "Hare")

	test.step(30)
	stage.on("Hound", "Navigation.Stop(it)")
	test.step(2)
	local stopped = hound.Position
	test.step(30)
	test.eq({ hound.Position, hound.attr.arrived }, { stopped, nil })

	send("Hound", "Hare")
	for _ = 1, 600 do
		test.step(if hound.attr.arrived then 0 else 1)
	end
	test.eq(hound.attr.arrived, true)
	test.near((hound.Position - hare.Position).Magnitude, 1, 0.15)
end)

test.case("two walkers that meet head on pass without touching", function()
	stage.floor(60)
	local east, west, nearest = walker("East", V(-6, 1, 0)), walker("West", V(6, 1, 0)), math.huge
	send("East", V(6, 0, 0))
	send("West", V(-6, 0, 0))

	for _ = 1, 200 do
		test.step()
		nearest = math.min(nearest, (east.Position - west.Position).Magnitude)
	end
	test.eq({ east.attr.arrived, west.attr.arrived }, { true, true })
	assert(nearest > 0.65, `they came within {nearest} m`)
end)

test.case("a crowd files through a doorway, and does not heap up", function()
	divide()
	test.server([[
		for index = 0, 23 do
			local npc = Instance.new("Character", World)
			npc.Position = Vector3.new(-5 - index % 4, 1, index // 4)
			Tags.Add(npc, "Crowd")
			Navigation.MoveTo(npc, Vector3.new(6 + index % 4 * 2, 0, index // 4 * 2))
		end
	]])
	test.step(720)

	local crowd = Tags.Find("Crowd")
	for index, one in crowd do
		assert(one.Position.X > 1, "it is through")
		for other = 1, index - 1 do
			assert((one.Position - crowd[other].Position).Magnitude > 0.5, "no two overlap")
		end
	end
end)

test.case("in seeded random mazes a path is found just where a flood fill finds one", function()
	stage.floor(48)
	for seed = 1, 4 do
		local random, solid = Random.new(seed), {}
		for cell = 1, 142 do
			solid[cell] = random:NextNumber() < 0.33
		end
		test.server(
			[[local old = World:FindFirstChild("Maze")
			if old then old:Destroy() end
			local maze = Instance.new("Folder", World)
			maze.Name = "Maze"
			for cell, isSolid in ... do
				if isSolid then
					local block = Instance.new("Part", maze)
					block.Size, block.Position = Vector3.new(4, 30, 4), Vector3.new(cell % 12 * 4 - 22, 15, cell // 12 * 4 - 22)
				end
			end]],
			solid
		)

		local steps, queue = { [0] = 0 }, { 0 }
		for _, cell in queue do
			for _, next in
				{
					cell - 12,
					cell + 12,
					if cell % 12 > 0 then cell - 1 else -1,
					if cell % 12 < 11 then cell + 1 else -1,
				}
			do
				if next >= 0 and next < 144 and not solid[next] and not steps[next] then
					steps[next] = steps[cell] + 1
					table.insert(queue, next)
				end
			end
		end

		for cell = 1, 143, 3 do
			local path = find(V(-22, 0, -22), V(cell % 12 * 4 - 22, 0, cell // 12 * 4 - 22))
			test.eq({ seed, cell, path ~= nil }, { seed, cell, steps[cell] ~= nil })
			assert(not path or lengthOf(path) <= 4 * steps[cell] + 0.1, "it is no longer than by the cells' centres")
			for index = 2, if path then #path else 0 do
				test.eq(Physics.Raycast(path[index - 1] + Vector3.yAxis, path[index] - path[index - 1]), nil)
			end
		end
	end
end)

test.case("a path over a ramp keeps to the ground, and a walker climbs it", function()
	stage.floor(60)
	stage.shared("Ramp", V(0, 4, 0), V(4, 8, 8), { Shape = "Wedge" })
	stage.shared("Top", V(0, 4, 7), V(6, 8, 6))
	local path = find(V(0, 0, -10), V(0, 8, 7))

	test.near(path[1], V(0, 0, -10), 0.25)
	test.near(path[#path], V(0, 8, 7), 0.25)

	local bot = walker("Bot", V(0, 1, -10))
	send("Bot", V(0, 8, 7))
	test.step(600)
	test.eq(bot.attr.arrived, true)
end)

test.case("a chase ends at a group's parts, and never through a wall", function()
	stage.floor(40)
	stage.shared("Wall", V(0, 2, 0), V(0.1, 4, 40))
	stage.shared("Cart", V(10, 1, 0), Vector3.one, {}, "Group")
	stage.on("Cart", "Instance.new('Part', it).Size = Vector3.one * 2")
	local foe, prey = walker("Foe", V(-0.45, 0.92, 8)), walker("Prey", V(0.45, 0.92, 8))

	send("Foe", "Prey")
	test.step(30)
	test.eq(foe.attr.arrived, false)

	send("Prey", "Cart")
	test.step(300)
	test.eq(prey.attr.arrived, true)
end)
