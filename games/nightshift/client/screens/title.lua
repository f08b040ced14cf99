--!strict

local events = require("../../events")
local look = require("../look")
local parts = require("../parts")
local settings = require("../settings")
local ui = require("@std/ui")

return function(): Entity
	local best = settings.bestWave:get()

	return ui.Frame({
		Name = "TitleScreen",
		Modal = true,
		Size = UDim2.new(0, 820, 1, 0),
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.08,
		GradientColor3 = look.INK,
		GradientTransparency = 1,
		GradientAngle = 0,
		Padding = Rect.new(72, 0, 0, 0),
		Justify = "Center",
		Spacing = 8,
		parts.Label("Logo", "NIGHTSHIFT", { TextSpans = { { len = 5, color = look.AMBER } } }),
		parts.Label("Body", "Something is coming up the drains. Hold the yard."),
		parts.Label("Caption", if best > 0 then `Your best is wave {best}` else "For one to four guards"),
		ui.Column({
			Size = Vector2.new(300, 0),
			SizeModeY = "Fit",
			MarginTop = 24,
			Spacing = 10,
			parts.Button("Play", function(): ()
				events.Enter:FireServer()
			end),
			not Session.IsJoined and parts.Button("Online", parts.opener("online")),
			Session.IsJoined and parts.Button("Disconnect", Session.Leave),
			parts.Button("Settings", parts.opener("menu")),
			parts.Button("Quit", game.Quit),
		}),
		parts.Label("Caption", Session.LastDisconnection or ""),
	})
end
