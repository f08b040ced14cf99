--!strict
-- A field of crates and 64 lights, which are all in view. Four have shadows. L turns the lights on.

World.Camera.Position = Vector3.new(0, 45, 45)
World.Camera:LookAt(Vector3.zero)

local ground = Instance.new("Part", World)
ground.Size = Vector3.new(80, 1, 80)

for index = 0, 63 do
	local crate = Instance.new("Part", World)
	crate.Shape, crate.Position = index % 3, Vector3.new(index % 8 * 6 - 21, 1, index // 8 * 6 - 21)
end

Input.InputBegan:Connect(function(): ()
	for index = 0, 63 do
		local light = Instance.new(if index % 2 == 0 then "PointLight" else "SpotLight", World)
		light.Position, light.Orientation =
			Vector3.new(index % 8 * 6 - 20, 4, index // 8 * 6 - 20), Vector3.new(-90, 0, 0)
		light.Shadows = index >= 26 and index < 30
	end
end)
