--!strict
-- Every control in the pixel theme, which draws them from images alone.

local ui = require("@std/ui")

Styles.Theme = "pixel"

local PROMPT = { { len = 6 }, { len = 1, image = Input.Glyph("PadSouth") }, { len = 13 }, { len = 4, link = "shop" } }

local function Column(children: { Entity }): Entity
	return ui.Frame({
		Style = "Panel",
		Size = Vector2.new(300, 320),
		Padding = 8,
		ui.ScrollingFrame({
			ui.anchor("Fill"),
			Axis = "Vertical",
			Padding = Rect.new(12, 10, 20, 10),
			Spacing = 14,
			children,
		}),
	})
end

ui.Row({
	ui.anchor("Fill"),
	Parent = screen,
	Style = "Backdrop",
	Justify = "Center",
	Align = "Center",
	Spacing = 12,
	Column({
		ui.TextLabel({ Style = "Heading", Text = "Options" }),
		ui.Toggle({ Text = "Music", On = true }),
		ui.Checkbox({ Text = "Subtitles", On = true }),
		ui.Slider({ AccessibleName = "Volume", SizeModeX = "Grow", Steps = 11, Value = 7 }),
		ui.Dropdown({
			AccessibleName = "Difficulty",
			SizeModeX = "Grow",
			Options = { "Gentle", "Cruel" },
			SelectedIndex = 1,
		}),
		ui.TextBox({ PlaceholderText = "Your name", SizeModeX = "Grow" }),
		ui.TextButton({ Text = "Defaults" }),
	}),
	Column({
		ui.TextLabel({ Text = "Press A to open the shop", TextSize = 18, TextSpans = PROMPT }),
		ui.ProgressBar({ AccessibleName = "Health", SizeModeX = "Grow", Progress = 0.6 }),
		ui.ProgressBar({ AccessibleName = "Cooldown", Size = Vector2.new(64, 64), FillMode = "Radial", Progress = 0.7 }),
		ui.TextButton({ Style = "Primary", Text = "Play", SizeModeX = "Grow" }),
		ui.TextButton({ Text = "Continue", SizeModeX = "Grow", Disabled = true }),
	}),
})
