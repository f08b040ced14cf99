--!strict
-- Each function makes 200,000 writes, every one of which changes its property.

local PASSES = 2000

local nodes = {}
for index = 1, 100 do
	nodes[index] = Instance.new("Frame", screen)
	nodes[index].Size = UDim2.fromOffset(10, 10)
end

local writes = {}

function writes.vector(): ()
	for x = 1, PASSES do
		for _, node in nodes do
			node.Offset = Vector2.new(x, 1)
		end
	end
end

function writes.position(): ()
	for x = 1, PASSES do
		for _, node in nodes do
			node.Position = UDim2.new(0, x, 0, 1)
		end
	end
end

function writes.offset(): ()
	for x = 1, PASSES do
		for _, node in nodes do
			node.Position = Vector2.new(x, 1)
		end
	end
end

return writes
