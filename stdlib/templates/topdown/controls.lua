--!strict
-- The actions, for keys, a pad and fingers. The touch controls show once a finger is used.

local widgets = require("@std/widgets")

local up = Input.Action("Up", { "W", "Up", "PadUp", "LeftStickUp" })
local down = Input.Action("Down", { "S", "Down", "PadDown", "LeftStickDown" })
local left = Input.Action("Left", { "A", "Left", "PadLeft", "LeftStickLeft" })
local right = Input.Action("Right", { "D", "Right", "PadRight", "LeftStickRight" })

local controls = { attack = Input.Action("Attack", { "Space", "PadSouth", "PadWest" }) }

local corner = UDim2.new(0, 32, 1, -164)
widgets.TouchStick({ Parent = screen, Up = up, Down = down, Left = left, Right = right, Position = corner })
widgets.TouchButton({ Parent = screen, Action = controls.attack, Position = UDim2.new(1, -124, 1, -136) })

-- Where the player wants to walk. A diagonal is no faster.
function controls.direction(): Vector
	local wish = Vector2.new(right.Value - left.Value, down.Value - up.Value)

	return if wish.Magnitude > 1 then wish.Unit else wish
end

return controls
