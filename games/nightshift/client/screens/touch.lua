--!strict
-- The buttons for fingers. The engine adds the stick and the jump button, and turns the camera by a drag.

local controls = require("../controls")
local model = require("../model")
local ui = require("@std/ui")
local view = require("../view")
local widgets = require("@std/widgets")

local touch = {}

local function Button(name: string, action: Action, position: UDim2, size: number): Entity
	return widgets.TouchButton({
		Name = name,
		Text = name,
		TextSize = 20,
		Action = action,
		Position = position,
		AnchorPoint = Vector2.one / 2,
		Size = Vector2.one * size,
	})
end

function touch.build(): Entity
	return ui.Part({
		ui.anchor("Fill"),
		Button("Fire", controls.touchFire, UDim2.new(1, -310, 1, -190), 170),
		Button("Reload", controls.reload, UDim2.new(1, -460, 1, -75), 105),
		Button("Grenade", controls.throw, UDim2.new(1, -210, 1, -350), 105),
		Button("Swap", controls.swap, UDim2.new(1, -80, 1, -350), 105),
		Button("View", controls.view, UDim2.new(1, -170, 0, 160), 85),
		Button("Menu", controls.menu, UDim2.new(1, -70, 0, 160), 85),
		ui.Part({
			ui.anchor("Fill"),
			Visible = function(): boolean
				return model.gate:get() ~= nil or model.kiosk:get() ~= nil
			end,
			Button("Use", controls.use, UDim2.new(0.5, 0, 1, -130), 120),
		}),
	})
end

-- The thumb that fires must be able to aim as well.
function touch.update(): ()
	for _, finger in Input.Touches do
		if finger.Node and finger.Node.Name == "Fire" then
			view.drag(finger.Delta)
		end
	end
end

return touch
