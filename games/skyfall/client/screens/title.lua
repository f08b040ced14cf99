--!strict

local dialog = require("../dialog")
local events = require("../../events")
local look = require("../look")
local parts = require("../parts")
local rules = require("../../rules")
local ui = require("@std/ui")

local NAME = "SKYFALL"

-- The letters of FALL do.
local function Logo(): Entity
	local spans, offsets = {}, {}
	for index = 1, #NAME do
		spans[index] = { len = 1, color = if index <= 3 then "#ffffff" else rules.COLORS[index - 3].tint }
		offsets[index] = Vector2.new(0, math.max(0, index - 3) ^ 2 * 1.8)
	end
	return ui.TextLabel({
		Style = "Outlined",
		Text = NAME,
		NoTranslate = true,
		TextSize = 104,
		TextStrokeWidth = 9,
		TextSpans = spans,
		GlyphOffsets = offsets,
	})
end

return function(): Entity
	return ui.Frame({
		Name = "TitleScreen",
		Modal = true,
		Size = UDim2.new(0, 760, 1, 0),
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.15,
		GradientColor3 = look.INK,
		GradientTransparency = 1,
		GradientAngle = 0,
		Padding = Rect.new(64, 0, 0, 0),
		Justify = "Center",
		Spacing = 16,
		Logo(),
		ui.TextLabel({ Style = "Outlined", TextSize = 24, Text = "title.tagline" }),
		ui.Column({
			Size = Vector2.new(300, 0),
			SizeModeY = "Fit",
			MarginTop = 24,
			Spacing = 14,
			parts.Button("Play", function(): ()
				events.Enter:Push()
			end, { Style = "Primary" }),
			parts.Button("Rules", dialog.opener("rules")),
			parts.Button("Settings", dialog.opener("settings")),
			parts.Button("Quit", game.Quit),
		}),
	})
end
