--!strict
-- One script is a whole game.

local label = Instance.new("TextLabel", screen)
label.Name = "Greeting"
label.Text = "Hello, Marquee"
label.TextSize = 72
label.Bold = true
label.Position = UDim2.fromScale(0.5, 0.5)
label.AnchorPoint = Vector2.new(0.5, 0.5)

function Update(): ()
	label.TextColor3 = Color3.fromHSV(game.Time / 8, 0.55, 1)
	label.Rotation = 4 * math.sin(game.Time * 2)
end
