--!strict
-- A grid of 2,000 items, each a rounded plate with an icon and a wrapped label, that scrolls on every frame.

local MATERIALS = { "Rusty iron", "Polished oak", "Enchanted silver", "Cracked obsidian", "Woven moonlight" }
local THINGS = { "sword", "shield of the northern watch", "lantern", "amulet of small mercies" }

local grid = Instance.new("ScrollingFrame", screen)
grid.Size, grid.Padding, grid.BackgroundColor3 = UDim2.fromScale(1, 1), 12, "#161a24"
grid.Columns, grid.CellSize, grid.CellPadding = 0, Vector2.new(200, 72), 8

for index = 1, 2000 do
	local item = Instance.new("Frame", grid)
	item.Axis, item.Align, item.Spacing, item.Padding = "Horizontal", "Center", 8, 8
	item.BackgroundColor3, item.CornerRadius, item.UIClickable = "#262c3b", 8, true

	local icon = Instance.new("ImageLabel", item)
	icon.Image, icon.Size = "star.png", UDim2.fromOffset(40, 40)
	icon.ImageColor3 = Color3.fromHSV(index * 0.13 % 1, 0.5, 1)

	local label = Instance.new("TextLabel", item)
	label.Text = `{MATERIALS[index % #MATERIALS + 1]} {THINGS[index % #THINGS + 1]}, no. {index}`
	label.SizeModeX, label.TextWrapped = "Grow", true
end

function Update(): ()
	grid.CanvasPosition += Vector2.new(0, 23)
end
