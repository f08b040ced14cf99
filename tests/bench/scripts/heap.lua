--!strict
-- 1,000 loose parts in a pen, each thrown up once a second so that none sleeps.

local function place(prefab: string, position: Vector, size: Vector): Entity
	local part = Instance.new(prefab, World)
	part.Position, part.Size = position, size
	return part
end

place("SpawnLocation", Vector3.new(0, -0.5, 0), Vector3.new(40, 1, 40))
for _, side in { -20, 20 } do
	place("Part", Vector3.new(side, 10, 0), Vector3.new(1, 20, 40))
	place("Part", Vector3.new(0, 10, side), Vector3.new(40, 20, 1))
end

local parts, ticks = {}, 0
for index = 0, 999 do
	local spot = Vector3.new(index % 20 - 9.5, 3 + index // 400, index // 20 % 20 - 9.5) * 1.6
	local part = place("Part", spot, Vector3.one)
	part.Shape, part.Anchored = index % 3, false
	table.insert(parts, part)
end

function Update(): ()
	ticks += 1
	for index = ticks % 60 + 1, #parts, 60 do
		assert(parts[index].Position.Y > -1, "a part has left the pen")
		parts[index]:ApplyImpulse(Vector3.new(0, 2, 0))
	end
end
