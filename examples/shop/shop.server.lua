--!strict
-- A hat shop, and a name tag over each head.

local wares = require("./wares")

local floor = Instance.new("SpawnLocation", World)
floor.Position, floor.Size, floor.Color = Vector3.new(0, -0.5, 0), Vector3.new(30, 1, 30), "#7cb96a"

local wall = Instance.new("Part", World)
wall.Name, wall.Color = "Wall", "#c9835a"
wall.Position, wall.Size, wall.Orientation = Vector3.new(2.6, 2, -1.5), Vector3.new(5, 4, 0.4), Vector3.new(0, -25, 0)

local function addTag(character: Entity): ()
	local tag = Instance.new("BillboardGui", character)
	tag.DesignSize, tag.WorldOffset = Vector2.new(300, 50), Vector3.new(0, 1.6, 0)

	local label = Instance.new("TextLabel", tag)
	label.Name, label.Text, label.NoTranslate = "Tag", character.Name, true
	label.Size, label.TextXAlignment = UDim2.fromScale(1, 1), "Center"
	label.TextSize, label.TextStrokeWidth = 30, 2
end

Players.PlayerAdded:Connect(function(player: Entity): ()
	player.attr.coins = 100
	player.CharacterAdded:Connect(addTag)
end)

wares.Buy.Received:Connect(function(sender: number, index: number): ()
	local player, ware = Players.Get(sender), wares.hats[index]
	local character = player and player.Character

	if player and ware and character and player.attr.coins >= ware.price then
		player.attr.coins -= ware.price

		-- Inside a character, a part's Position is measured from its parent.
		local hat = character:FindFirstChild("Hat") or Instance.new("Part", character)
		hat.Name, hat.Shape, hat.Color = "Hat", ware.shape, ware.color
		hat.Position, hat.Size = Vector3.new(0, 1.05, 0), Vector3.one * 0.36
	end
end)
