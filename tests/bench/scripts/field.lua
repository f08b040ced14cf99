--!strict
-- 10,000 anchored parts of three shapes, under a camera that circles them.

for index = 0, 9999 do
	local part = Instance.new("Part", World)
	part.Position = Vector3.new(2 * (index % 100) - 100, 0, 2 * (index // 100) - 100)
	part.Shape, part.Color = index % 3, Color3.fromHSV(index / 10000, 0.6, 0.9)
end

function Update(): ()
	World.Camera.Position = Vector3.new(60 * math.cos(game.Time), 20, 60 * math.sin(game.Time))
	World.Camera:LookAt(Vector3.zero)
end
