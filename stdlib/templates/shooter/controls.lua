--!strict
-- The actions, for a mouse, a pad and fingers. Walking, jumping and looking come with a character.

local widgets = require("@std/widgets")

local fire = Input.Action("Fire", { "MouseLeft", "PadR2" })

local controls = { view = Input.Action("View", { "V", "PadNorth" }) }

widgets.TouchButton({ Parent = screen, Action = fire, Position = UDim2.new(1, -220, 1, -200) })
widgets.TouchButton({ Parent = screen, Action = controls.view, Position = UDim2.new(1, -100, 0, 100) })

-- A click may begin and end within one frame.
function controls.isFiring(): boolean
	return fire.Down or fire.Pressed
end

return controls
