--!strict
-- A column of 100 rows of 80 plates, every fourth plate growing: 8,101 nodes, all on screen.

local column = Instance.new("Part", screen)
column.Size = UDim2.fromOffset(1200, 700)
column.Axis = "Vertical"

local plates = {}

for _ = 1, 100 do
	local row = Instance.new("Part", column)
	row.Size = UDim2.fromOffset(0, 7)
	row.SizeModeX = "Grow"
	row.Axis = "Horizontal"

	for index = 1, 80 do
		local plate = Instance.new("Frame", row)
		plate.Size = UDim2.fromOffset(10, 6)
		plate.SizeModeX = if index % 4 == 0 then "Grow" else "Fixed"
		table.insert(plates, plate)
	end
end

return { column = column, plates = plates }
