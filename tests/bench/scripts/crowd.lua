--!strict
-- A server script that moves 1,000 nodes on every tick, each in a way of its own.

local nodes = {}
for index = 1, 1000 do
	nodes[index] = Instance.new("Frame", screen)
end

function Update(): ()
	local now = game.Time

	for index, node in nodes do
		node.Position = UDim2.fromOffset(640 + 600 * math.sin(now + index), 360 + 340 * math.cos(now * 0.7 + index))
	end
end
