--!strict
-- The server builds a bar that every player shares, and keeps its counts.

local UseSlot = require("./events").UseSlot

local hotbar = Instance.new("Part", screen)
hotbar.Name = "Hotbar"
hotbar.Position = UDim2.new(0.5, 0, 1, -16)
hotbar.AnchorPoint = Vector2.new(0.5, 1)
hotbar.SizeModeX, hotbar.SizeModeY = "Fit", "Fit"
hotbar.Axis = "Horizontal"
hotbar.Spacing = 6

local cells, counts = {}, {}
for slot = 1, 9 do
	local cell = Instance.new("Frame", hotbar)
	cell.Name = `Slot{slot}`
	cell.Size = UDim2.fromOffset(56, 56)
	cell.CornerRadius = 10
	cell.BackgroundColor3 = Color3.fromHSV(slot / 9, 0.6, 0.7)
	cell.BackgroundTransparency = 0.4
	cell.Text, cell.TextSize, cell.Bold = 5, 24, true
	cell.TextXAlignment, cell.TextYAlignment = "Center", "Center"
	cells[slot], counts[slot] = cell, 5
end

function Update(): ()
	for row = 1, UseSlot.count do
		-- A client can send any U8, so the slot is checked.
		local slot = UseSlot.slot[row]
		if counts[slot] and counts[slot] > 0 then
			counts[slot] -= 1
			cells[slot].Text = counts[slot]
		end
	end
end
