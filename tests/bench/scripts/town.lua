--!strict
-- A level of 200 × 200 m with 400 walls and a door. Its window's title becomes the milliseconds that the first
-- path waited, and then each that waited for the door.

local ground = Instance.new("Part", World)
ground.Size, ground.Position = Vector3.new(200, 1, 200), Vector3.new(0, -0.5, 0)

for index = 0, 399 do
	local wall = Instance.new("Part", World)
	wall.Size, wall.Orientation = Vector3.new(6, 3, 0.6), Vector3.new(0, index * 37, 0)
	wall.Position = Vector3.new(index % 20 * 10 - 95, 1.5, index // 20 * 10 - 95)
end

-- It stands on a corner of four tiles, which is the worst place.
local door = Instance.new("Part", World)
door.Size, door.Position = Vector3.new(2, 3, 0.2), Vector3.new(0, 1.5, 0)

local function timePath(): number
	local began = os.clock()
	assert(Navigation.FindPath(Vector3.new(-99, 0, -99), Vector3.new(99, 0, 99)), "there is a way across")
	return (os.clock() - began) * 1000
end

local times = { timePath() }
for move = 1, 9 do
	task.wait(0.2)
	door.Position = Vector3.new(0, 1.5 + move % 2 * 3, 0)
	table.insert(times, timePath())
end
Window.Title = table.concat(times, " ")
