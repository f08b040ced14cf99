--!strict

local label = Instance.new("TextLabel", screen)
label.Text, label.TextSize, label.Position = "Hello, world", 48, UDim2.fromOffset(30, 30)
