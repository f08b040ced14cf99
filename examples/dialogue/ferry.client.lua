--!strict
-- A short conversation. Run it with --locale de to hear it in German.

local dialogue = require("@std/dialogue")
local ui = require("@std/ui")

local FERRYMAN = { Name = "ferryman", Color = "#ffc66d", Voice = { Sound = "assets/blip.wav", Pitch = 0.7 } }

local river = ui.Frame({ ui.anchor("Fill"), Parent = screen, BackgroundColor3 = "#101a33", GradientColor3 = "#1f4d63" })
local box = dialogue.new()

local function splash(): ()
	river.GradientColor3 = "#4f9db3"
	Tween.TweenProperty(river, "GradientColor3", Color3.fromHex("#1f4d63"), 0.8)
end

local function talk(): ()
	local choice = box:say({
		Speaker = FERRYMAN,
		Text = "offer",
		Values = {
			cold = { Text = "cold", Color = "#8fd3ff", Motion = "Shake" },
			price = { Text = "price", Color = "#ffc66d" },
			splash = splash,
		},
		Choices = { "pay", "swim" },
	})

	box:say({
		Speaker = FERRYMAN,
		Text = if choice == 1 then "aboard" else "warning",
		Values = { beat = { Pause = 0.6 }, luck = { Text = "luck", Motion = "Wave" } },
	})
end

ui.TextButton({
	ui.anchor("Center"),
	Parent = screen,
	Text = "again",
	Activated = talk,
	Visible = function(): boolean
		return not box.IsOpen:get()
	end,
})

talk()
