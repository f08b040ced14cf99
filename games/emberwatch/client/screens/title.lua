--!strict

local look = require("../look")
local parts = require("../parts")
local seats = require("../seats")
local ui = require("@std/ui")

return function(): Entity
	return ui.Frame({
		Name = "TitleScreen",
		Modal = true,
		Size = UDim2.new(0, 860, 1, 0),
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.1,
		GradientColor3 = look.INK,
		GradientTransparency = 1,
		GradientAngle = 0,
		Padding = Rect.new(72, 0, 0, 0),
		Justify = "Center",
		Spacing = 10,
		parts.Label("Logo", "Emberwatch", { TextSpans = { { len = 5, color = look.FLAME } } }),
		parts.Label("Body", "Keep the fire alive until dawn."),
		parts.Label("Caption", "For one to four, on one sofa or online"),
		ui.Column({
			Size = Vector2.new(320, 0),
			SizeModeY = "Fit",
			MarginTop = 24,
			Spacing = 12,
			parts.Button("Play", seats.enter),
			not Session.IsJoined and parts.Button("Online", parts.opener("online")),
			Session.IsJoined and parts.Button("Disconnect", Session.Leave),
			parts.Button("Settings", parts.opener("menu")),
			parts.Button("Quit", game.Quit),
		}),
		parts.Label("Small", Session.LastDisconnection or ""),
	})
end
