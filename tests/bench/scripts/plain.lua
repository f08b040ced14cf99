--!strict
-- 50,000 stones on 500 m by 500 m, with 256 places to spawn. A player has about 6,000 stones and 30 others in range.

local SIDE = 500

local function place(prefab: string, position: Vector, size: Vector): Entity
	local part = Instance.new(prefab, World)
	part.Position, part.Size = position, size
	return part
end

World.StreamRadius = 100
place("Part", Vector3.new(SIDE / 2, -0.5, SIDE / 2), Vector3.new(2 * SIDE, 1, 2 * SIDE)).AlwaysReplicate = true

math.randomseed(1)
for _ = 1, 50000 do
	place("Part", Vector3.new(SIDE * math.random(), 0.1, SIDE * math.random()), Vector3.new(0.5, 0.2, 0.5))
end
for index = 0, 255 do
	place("SpawnLocation", Vector3.new(index % 16 + 0.5, 0, index // 16 + 0.5) * SIDE / 16, Vector3.new(2, 0.2, 2))
end
