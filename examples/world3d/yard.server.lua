--!strict
-- A yard at dusk, where a robot walks up to each player and waves. games/nightshift/art/robot.py makes the model.

local greeter = assert(World:FindFirstChild("Greeter"))

World.SunDirection, World.SunColor = Vector3.new(-0.6, 0.4, 0.6), "#9a8078"
World.SkyColor, World.HorizonColor = "#1c2a52", "#b0787a"
World.AmbientColor, World.Bloom = "#59648c", 0.4

Players.CharacterAdded:Connect(function(_: Entity, character: Entity): ()
	character.Mesh = greeter.Mesh
	Navigation.MoveTo(greeter, character)
end)

greeter.Arrived:Connect(function(reached: boolean): ()
	if reached then
		greeter:PlayAnimation("Wave", 0.2)
	end
end)
