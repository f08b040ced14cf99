--!strict
-- Every control, in each built-in theme. Nothing here names a colour or handles navigation.

local parts = require("../parts")
local ui = require("@std/ui")

local function card(theme: string): Entity
	local amount, saves = ui.state(7), {}
	for slot = 1, 8 do
		saves[slot] = ui.TextButton({ Text = `Save {slot}`, SizeModeX = "Grow" })
	end

	return parts.card(`The {theme} theme`, {
		Name = theme,
		Theme = theme,
		parts.row({
			Spacing = 6,
			ui.TextButton({ Text = "Continue", Style = "Primary" }),
			ui.TextButton({ Text = "Options" }),
			ui.TextButton({ Text = "Locked", Disabled = true }),
			ui.ImageButton({ Image = "assets/star.png", Size = Vector2.new(40, 40), AccessibleName = "Favourite" }),
		}),
		parts.row({
			ui.Toggle({ Text = "Music", On = true, SizeModeX = "Grow" }),
			ui.Toggle({ Text = "Hints", SizeModeX = "Grow" }),
			ui.Toggle({ Text = "Online", On = true, Disabled = true, SizeModeX = "Grow" }),
		}),
		parts.row({
			ui.Checkbox({ Text = "Subtitles", On = true, SizeModeX = "Grow" }),
			ui.Checkbox({ Text = "Invert Y", SizeModeX = "Grow" }),
			ui.Checkbox({ Text = "Cheats", Disabled = true, SizeModeX = "Grow" }),
		}),
		ui.Slider({ Steps = 11, Value = amount, SizeModeX = "Grow", AccessibleName = "Amount" }),
		ui.ProgressBar({
			SizeModeX = "Grow",
			Progress = function(): number
				return amount:get() / 10
			end,
		}),
		ui.Dropdown({ Options = { "Story", "Normal", "Hard", "Nightmare" }, SelectedIndex = 2, SizeModeX = "Grow" }),
		parts.row({
			ui.TextBox({ PlaceholderText = "Your name", MaxLength = 24, SizeModeX = "Grow" }),
			ui.TextBox({ Text = "swordfish", Password = true, AccessibleName = "Password", SizeModeX = "Grow" }),
		}),
		ui.TextBox({
			Text = "The lighthouse keeper has not been seen since Tuesday. His lamp is still lit.",
			MultiLine = true,
			Size = Vector2.new(0, 64),
			SizeModeX = "Grow",
		}),
		ui.ScrollingFrame({
			Style = "Panel",
			ScrollBarThickness = if theme == "pixel" then 10 else nil,
			SizeModeX = "Grow",
			SizeModeY = "Grow",
			Padding = Rect.new(10, 10, 16, 10),
			Spacing = 6,
			saves,
		}),
	})
end

return function(): Entity
	return parts.page({ card("dark"), card("light"), card("pixel") })
end
