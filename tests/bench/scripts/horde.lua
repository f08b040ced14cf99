--!strict
-- 300 animated characters that chase a player round the walls of a yard. The player outruns them.

local ground = Instance.new("SpawnLocation", World)
ground.Size, ground.Position = Vector3.new(120, 1, 120), Vector3.new(0, -0.5, 0)

for index = 0, 63 do
	local wall = Instance.new("Part", World)
	wall.Size, wall.Orientation = Vector3.new(7, 3, 0.6), Vector3.new(0, index * 37, 0)
	wall.Position = Vector3.new(index % 8 * 13 - 45.5, 1.5, index // 8 * 13 - 45.5)
end

Players.CharacterAdded:Connect(function(_: Entity, hero: Entity): ()
	for index = 0, 299 do
		local foe = Instance.new("Character", World)
		foe.Mesh, foe.WalkSpeed = "robot.glb", 2 + index % 3 / 2
		foe.Position = Vector3.new(index % 20 * 5 - 47, 4, index // 20 * 7 - 49)

		foe.Arrived:Connect(function(): ()
			if hero:IsAlive() then
				Navigation.MoveTo(foe, hero)
			end
		end)
		task.spawn(Navigation.MoveTo, foe, hero)
	end
end)
