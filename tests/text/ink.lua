--!strict
-- Making labels, and measuring what they draw.

type Entity = any

local ink = {}

function ink.label(text: string, properties: { [string]: any }?): Entity
	local label = Instance.new("TextLabel", screen)
	label.Text, label.TextSize, label.TextColor3 = text, 40, Vector3.one
	label.TextXAlignment, label.TextYAlignment = "Left", "Top"

	for name, value in properties or {} do
		label[name] = value
	end
	return label
end

-- The box round the pixels of a colour near the window's corner, and how many there are.
function ink.find(color: vector, width: number?, height: number?): (any, number)
	local low, high, count = Vector2.one * math.huge, Vector2.zero, 0

	for y = 0, (height or 56) - 1 do
		for x = 0, (width or 160) - 1 do
			if (test.pixel(x, y) - color).Magnitude < 0.4 then
				low, high = vector.min(low, Vector2.new(x, y)), vector.max(high, Vector2.new(x + 1, y + 1))
				count += 1
			end
		end
	end
	return if count > 0 then Rect.new(low, high) else nil, count
end

return ink
