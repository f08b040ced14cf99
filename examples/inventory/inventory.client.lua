--!strict
-- A scrolling grid whose tiles swap places when one is dragged onto another.

local bag = Instance.new("ScrollingFrame", screen)
bag.Position = UDim2.fromScale(0.5, 0.5)
bag.AnchorPoint = Vector2.new(0.5, 0.5)
bag.Size = UDim2.new(0.5, 0, 0.6, 0)
bag.BackgroundColor3 = "#1d2130"
bag.CornerRadius = 16
bag.Padding = 16
bag.Columns, bag.CellSize, bag.CellPadding = 0, Vector2.new(78, 78), 10

local function tileUnderPointer(except: Entity): Entity?
	for _, node in Input.NodesAt(Input.Pointer) do
		if node.Parent == bag and node ~= except then
			return node
		end
	end
	return nil
end

for index = 1, 60 do
	local tile = Instance.new("Frame", bag)
	tile.Name, tile.LayoutOrder = `Tile{index}`, index
	tile.BackgroundColor3 = Color3.fromHSV(index / 60, 0.55, 0.65)
	tile.CornerRadius = 12
	tile.Text, tile.TextSize, tile.Bold = index, 28, true
	tile.TextXAlignment, tile.TextYAlignment = "Center", "Center"
	tile.UIClickable = true

	-- Offset moves the picture and leaves the grid alone.
	tile.DragMoved:Connect(function(dx: number, dy: number): ()
		tile.Offset += Vector2.new(dx, dy)
		tile.ZIndex = 1
	end)

	tile.DragEnded:Connect(function(cancelled: boolean): ()
		local other = tileUnderPointer(tile)
		if other and not cancelled then
			tile.LayoutOrder, other.LayoutOrder = other.LayoutOrder, tile.LayoutOrder
		end
		(tile :: any).Offset, (tile :: any).ZIndex = nil, nil
	end)
end
