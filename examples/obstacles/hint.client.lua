--!strict

local hint = Instance.new("TextLabel", screen)
hint.Name, hint.TextSize, hint.TextStrokeWidth = "Hint", 28, 2
hint.Position, hint.AnchorPoint = UDim2.new(0.5, 0, 0, 24), Vector2.new(0.5, 0)

function Update(): ()
	hint.Text = if Players.LocalPlayer.attr.hasFinished
		then "You made it!"
		else "Reach the flag. WASD walks, and Space jumps."
end
