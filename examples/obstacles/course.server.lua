--!strict
-- An obstacle course: steps, stones, a ferry, lava and a flag.

local function place(position: Vector, size: Vector, color: string, prefab: string?): Entity
	local part = Instance.new(prefab or "Part", World)
	part.Position, part.Size, part.Color = position, size, color
	return part
end

local function onReached(part: Entity, callback: (player: Entity) -> ()): ()
	part.Touched:Connect(function(other: Entity): ()
		for _, player in Players.All() do
			if player.Character == other then
				callback(player)
			end
		end
	end)
end

place(Vector3.new(0, -0.5, 0), Vector3.new(12, 1, 12), "#6fbf5f", "SpawnLocation")
for step = 1, 3 do
	place(Vector3.new(0, step * 0.2, -2.5 - step), Vector3.new(4, step * 0.4, 1), "#d9c9a3")
end

for stone = 1, 3 do
	place(Vector3.new(0, 0.7, -5.5 - 3.5 * stone), Vector3.new(2.4, 1, 2.4), "#f0a63c").Shape = "Cylinder"
end

local camp = place(Vector3.new(0, 0.7, -21), Vector3.new(6, 1, 5), "#5aa9e6")
onReached(camp, function(player: Entity): ()
	player.RespawnLocation = camp
end)

local ferry = place(Vector3.new(0, 0.95, -25.5), Vector3.new(3, 0.5, 3), "#b57edc")
local goal = place(Vector3.new(0, 0.7, -40), Vector3.new(6, 1, 5), "#f5e663")
place(Vector3.new(2, 3.2, -41), Vector3.new(0.15, 4, 0.15), "#ffffff").Shape = "Cylinder"
place(Vector3.new(1.2, 4.6, -41), Vector3.new(1.5, 1, 0.05), "#e5484d")

onReached(goal, function(player: Entity): ()
	player.attr.hasFinished = true
end)

onReached(place(Vector3.new(0, -3, -20), Vector3.new(36, 1, 64), "#e8552b"), function(player: Entity): ()
	if player.Character then
		player.Character.Health = 0
	end
end)

for index = 1, 6 do
	local toy = place(Vector3.new(if index % 2 == 0 then 4 else -4, index, -2), Vector3.one * 0.9, "#fafafa")
	toy.Shape, toy.Anchored = if index > 4 then "Sphere" else "Box", false
end

function Update(): ()
	ferry.Position = Vector3.new(0, 0.95, -30.5 + 5.2 * math.cos(game.Time * 0.8))
end
