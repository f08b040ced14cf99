--!strict
-- What the player shows when it is given no game.

local shell = require("@shell")
local make = require("./make")
local makeAddressRow = require("./address")

local function build(): ()
	local root = make("ScreenGui", game.Overlay, {
		Name = "Welcome",
		Style = "Backdrop",
		DesignSize = Vector2.new(960, 540),
		Align = "Center",
		Justify = "Center",
		Spacing = 8,
	})

	local lamps = make("Part", root, { Axis = "Horizontal", Spacing = 14, SizeModeX = "Fit", SizeModeY = "Fit" })
	for index = 1, 11 do
		local transparency = if index % 2 == 0 then 0.6 else 0
		make("Frame", lamps, {
			Size = Vector2.new(10, 10),
			CornerRadius = 5,
			BackgroundColor3 = "#ffc65c",
			BackgroundTransparency = transparency,
		})
	end

	make("TextLabel", root, { Text = "Marquee", Style = "Heading", TextSize = 60 })
	make("TextLabel", root, {
		Text = if shell.TakesDrops
			then "Drop a game's folder or zip here, play one of these, or join a server."
			else "Play one of these, or join a server.",
		Style = "Caption",
		TextSize = 16,
	})

	local panel = make("Frame", root, {
		Style = "Panel",
		Size = Vector2.new(780, 0),
		SizeModeY = "Fit",
		Spacing = 10,
		OuterMargin = Rect.new(0, 14, 0, 14),
	})
	local games = make("Part", panel, { Axis = "Horizontal", Spacing = 8, SizeModeX = "Grow", SizeModeY = "Fit" })
	for _, name in shell.Games do
		make("TextButton", games, { Text = name, Style = "Primary", SizeModeX = "Grow" }).Activated:Connect(
			function(): ()
				shell.Play(name)
			end
		)
	end
	makeAddressRow(panel)
	make("TextButton", panel, { Text = "Quit", SizeModeX = "Grow" }).Activated:Connect(shell.Quit)

	make("TextLabel", root, { Text = "To make your own, run:  player new my-game", Style = "Caption" })
	Focus.Current = games:GetChildren()[1]
end

shell.Changed:Once(function(): ()
	if shell.Showing == "Welcome" then
		build()
	end
end)
