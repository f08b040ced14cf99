--!strict
-- The backdrop: dusk, stars and hills.

local look = require("./look")

local sky = look.layer("Sky", 1)
look.make("ImageLabel", sky, { Image = "assets/dusk.png", Size = UDim2.fromScale(1, 1) })

-- Stepping by irrational fractions scatters the stars evenly, and the same way on every run.
local stars = {}
for index = 1, 90 do
	local size = 2 + index % 3 // 2
	stars[index] = look.make("Frame", sky, {
		Position = UDim2.fromScale(index * 0.7548777 % 1, (index * index * 0.5698403 % 1) ^ 1.5 * 0.7),
		Size = UDim2.fromOffset(size, size),
		BackgroundColor3 = look.INK,
		CornerRadius = size,
	})
end

-- Each hill is the top of a circle: where it stands, how far it rises, its width and its colour.
for _, hill in
	{
		{ 0.1, 150, 1500, "#3a2454" },
		{ 0.85, 125, 1900, "#33214f" },
		{ 0.42, 78, 2600, "#22193f" },
		{ 1, 60, 1400, "#171230" },
		{ 0, 52, 1700, "#171230" },
	}
do
	local across, rise, width, color = table.unpack(hill)
	look.make("Frame", sky, {
		Position = UDim2.new(across, 0, 1, -rise),
		AnchorPoint = Vector2.new(0.5, 0),
		Size = UDim2.fromOffset(width, width),
		BackgroundColor3 = color,
		CornerRadius = width,
	})
end

function Update(): ()
	for index, star in stars do
		star.BackgroundTransparency = 0.5 + 0.35 * math.sin(game.Time * (0.6 + index % 7 / 5) + index)
	end
end
