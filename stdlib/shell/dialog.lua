--!strict
-- A hidden root that dims the window, and the modal panel in its middle.

local make = require("./make")

return function(name: string, width: number): (make.Entity, make.Entity)
	local root = make("ScreenGui", game.Overlay, {
		Name = name,
		Visible = false,
		BackgroundColor3 = "#05060a",
		BackgroundTransparency = 0.35,
	})

	return root,
		make("Frame", root, {
			Style = "Panel",
			Modal = true,
			Position = UDim2.fromScale(0.5, 0.5),
			AnchorPoint = Vector2.new(0.5, 0.5),
			Size = UDim2.fromOffset(width, 0),
			MaxSize = UDim2.fromScale(1, 0),
			SizeModeY = "Fit",
			Spacing = 10,
		})
end
