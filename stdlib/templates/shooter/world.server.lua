--!strict
-- The evening light, and a gun in each player's hand.

World.SunDirection, World.SunColor = Vector3.new(-0.6, 0.35, 0.5), "#b08a78"
World.SkyColor, World.HorizonColor = "#1c2a52", "#b0787a"
World.AmbientColor, World.Bloom = "#59648c", 0.3

Players.CharacterAdded:Connect(function(_: Entity, character: Entity): ()
	local gun = Prefabs.Spawn("Gun")
	gun.Parent, gun.Position = character, Vector3.new(0.4, 0.25, -0.4)
end)
