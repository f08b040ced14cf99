--!strict
-- The count of coins, and a minimap: a viewport whose camera sees the whole level.

local level = require("./level")
local make = require("./make")

local root = make("ScreenGui", game.Overlay, { DesignSize = Vector2.new(960, 540) })
local label = make("TextLabel", root, {
	Name = "Coins",
	Position = Vector2.new(20, 16),
	TextSize = 22,
	TextColor3 = "#2b2138",
})

make("Viewport", root, {
	Name = "Minimap",
	Position = UDim2.new(1, -16, 0, 16),
	AnchorPoint = Vector2.xAxis,
	Size = level.Size / 3,
	Camera = make("Camera2D", nil, { Position = level.Size / 2, DesignSize = level.Size }),
	BorderSizePixel = 3,
	BorderColor3 = "#2b2138",
})

function Update()
	local left = #Tags.Find("Coin")
	label.Text = if left > 0 then `Coins to find: {left}    A and D run, Space jumps` else "You found them all!"
end
