--!strict
-- The backdrop: dusk, stars and hills.

local look = require("./look")

type Hill = { across: number, rise: number, width: number, color: string }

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
local HILLS: { Hill } = {
	{ across = 0.1, rise = 150, width = 1500, color = "#3a2454" },
	{ across = 0.85, rise = 125, width = 1900, color = "#33214f" },
	{ across = 0.42, rise = 78, width = 2600, color = "#22193f" },
	{ across = 1, rise = 60, width = 1400, color = "#171230" },
	{ across = 0, rise = 52, width = 1700, color = "#171230" },
}

for _, hill in HILLS do
	look.make("Frame", sky, {
		Position = UDim2.new(hill.across, 0, 1, -hill.rise),
		AnchorPoint = Vector2.new(0.5, 0),
		Size = UDim2.fromOffset(hill.width, hill.width),
		BackgroundColor3 = hill.color,
		CornerRadius = hill.width,
	})
end

function Update(): ()
	for index, star in stars do
		star.BackgroundTransparency = 0.5 + 0.35 * math.sin(game.Time * (0.6 + index % 7 / 5) + index)
	end
end
