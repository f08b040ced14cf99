--!strict
-- The controls for fingers, which drive the keyboard's seat.

local model = require("../model")
local parts = require("../parts")
local seats = require("../seats")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local function placed(corner: number, x: number, y: number, size: number): Props
	return { Position = UDim2.new(corner, x, 1, y), AnchorPoint = Vector2.one / 2, Size = Vector2.one * size }
end

return function(): Entity
	local seat = seats.all[0]
	local lettering = { Font = "assets/pixels.ttf", TextSize = 30, Bold = false }

	return ui.Part({
		ui.anchor("Fill"),
		widgets.TouchStick({
			placed(0, 150, -150, 230),
			Up = seat.up,
			Down = seat.down,
			Left = seat.left,
			Right = seat.right,
		}),
		widgets.TouchButton({
			placed(1, -115, -180, 160),
			lettering,
			Name = "Swing",
			Text = "Swing",
			Action = seat.swing,
		}),
		widgets.TouchButton({ placed(1, -260, -85, 130), lettering, Name = "Dash", Text = "Dash", Action = seat.dash }),
		ui.TextButton({
			Name = "Menu",
			Text = "Menu",
			Position = UDim2.new(1, -12, 0, 110),
			AnchorPoint = Vector2.xAxis,
			Focusable = false,
			Activated = parts.opener("menu"),
			Visible = function(): boolean
				return model.device:get() == "Touch"
			end,
		}),
	})
end
