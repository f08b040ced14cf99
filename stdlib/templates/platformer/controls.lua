--!strict
-- The actions, for keys, a pad and fingers. The touch controls show once a finger is used.

local widgets = require("@std/widgets")

local left = Input.Action("Left", { "A", "Left", "PadLeft", "LeftStickLeft" })
local right = Input.Action("Right", { "D", "Right", "PadRight", "LeftStickRight" })
local jump = Input.Action("Jump", { "Space", "W", "Up", "PadSouth" })

widgets.TouchStick({ Parent = screen, Left = left, Right = right, Position = UDim2.new(0, 32, 1, -164) })
widgets.TouchButton({ Parent = screen, Action = jump, Position = UDim2.new(1, -124, 1, -136) })

return { left = left, right = right, jump = jump }
