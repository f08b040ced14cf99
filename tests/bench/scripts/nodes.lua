--!strict
-- 1,000 UI nodes that the server moves on every tick.

local nodes = {}
for index = 1, 1000 do
	nodes[index] = Instance.new("Frame", screen)
	nodes[index].Size = Vector2.new(8, 8)
end

function Update(): ()
	for index, node in nodes do
		local angle = game.Time + index
		node.Position = Vector2.new(index % 32 * 20 + 8 * math.sin(angle), index // 32 * 20 + 8 * math.cos(angle))
	end
end
