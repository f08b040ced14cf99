--!strict
-- Images in place of a control's shapes, and the ways that a bar fills.

local parts = require("../parts")
local ui = require("@std/ui")

local COOLDOWN = 2
local CRISP = { ResampleMode = "Pixelated", TexelSize = 2, CornerRadius = 0 }
local SWITCH = { CRISP, OnImage = "@pixel/switch-on", OffImage = "@pixel/field" }
local BAR = { CRISP, TrackImage = "@pixel/track", FillImage = "@pixel/fill" }

local function switches(): Entity
	return parts.card("Switches and sliders", {
		parts.sample("OnImage, OffImage, KnobImage", {
			parts.row({
				ui.Toggle({ SWITCH, Text = "Music", On = true, KnobImage = "@pixel/thumb" }),
				ui.Toggle({ SWITCH, Text = "Hints", KnobImage = "@pixel/thumb" }),
				ui.Checkbox({ SWITCH, Text = "Subtitles", On = true, KnobImage = "@pixel/tick" }),
			}),
		}),
		parts.sample("KnobInset of 6 and of −3", {
			parts.row({
				ui.Toggle({ Text = "Sunken", On = true, KnobInset = 6 }),
				ui.Toggle({ Text = "Proud", On = true, KnobInset = -3 }),
			}),
		}),
		parts.sample("TrackImage, FillImage, ThumbImage", {
			ui.Slider({
				BAR,
				Steps = 11,
				Value = 6,
				SizeModeX = "Grow",
				TrackThickness = 10,
				ThumbImage = "@pixel/thumb",
			}),
		}),
		parts.sample("ThumbSize, TrackThickness", {
			ui.Slider({
				Steps = 11,
				Value = 3,
				Size = Vector2.new(0, 36),
				SizeModeX = "Grow",
				ThumbImage = "assets/star.png",
				ThumbSize = 36,
				TrackThickness = 14,
			}),
		}),
	})
end

local function lists(): Entity
	local rows = {}
	for index = 1, 30 do
		rows[index] = ui.TextLabel({ Text = `Chapter {index}` })
	end

	return parts.card("Plates and lists", {
		parts.sample("BackgroundImage", {
			parts.row({
				parts.block(
					"Panel",
					parts.BLUE,
					{ CRISP, BackgroundImage = "@pixel/panel", Size = Vector2.new(150, 56) }
				),
				parts.block(
					"Button",
					parts.BLUE,
					{ CRISP, BackgroundImage = "@pixel/button", Size = Vector2.new(150, 56) }
				),
			}),
		}),
		parts.sample("ArrowImage, ListImage", {
			ui.Dropdown({
				CRISP,
				Name = "Skinned",
				Options = { "Story", "Normal", "Hard" },
				SelectedIndex = 2,
				SizeModeX = "Grow",
				TextColor3 = "#ffffff",
				BorderSizePixel = 0,
				BackgroundImage = "@pixel/button",
				ArrowImage = "@pixel/arrow",
				ListImage = "@pixel/panel",
				FillImage = "@pixel/selected",
				KnobImage = "@pixel/tick",
			}),
		}),
		parts.sample("ScrollBarImage, SmoothScrolling", {
			ui.ScrollingFrame({
				CRISP,
				Style = "Well",
				Padding = 10,
				Size = Vector2.new(0, 280),
				SizeModeX = "Grow",
				Spacing = 6,
				ScrollBarImage = "@pixel/fill",
				ScrollBarThickness = 12,
				SmoothScrolling = true,
				rows,
			}),
		}),
	})
end

local function fills(): Entity
	local amount = ui.state(65)
	local function bar(mode: string, width: number, height: number, more: Props?): Entity
		return ui.ProgressBar({
			FillMode = mode,
			Size = Vector2.new(width, height),
			Progress = function(): number
				return amount:get() / 100
			end,
			more,
		})
	end

	local dial = ui.ProgressBar({
		Name = "Dial",
		FillMode = "Radial",
		Size = Vector2.new(72, 72),
		CornerRadius = 36,
		Progress = 1,
	})
	local function cast(): ()
		if dial.Progress == 1 then
			dial.Progress = 0
			Tween.TweenProperty(dial, "Progress", 1, COOLDOWN)
		end
	end

	return parts.card("FillMode", {
		ui.Slider({ Steps = 101, Value = amount, SizeModeX = "Grow", AccessibleName = "Progress" }),
		parts.sample("Right, Left", { parts.row({ bar("Right", 170, 16), bar("Left", 170, 16) }) }),
		parts.sample("Up, Down, Radial", {
			parts.row({ bar("Up", 24, 72), bar("Down", 24, 72), bar("Radial", 72, 72, { CornerRadius = 36 }) }),
		}),
		parts.sample("The same, with images", {
			parts.row({
				bar("Up", 24, 72, BAR),
				bar("Down", 24, 72, BAR),
				bar("Radial", 72, 72, { FillImage = "assets/star.png" }),
				bar("Left", 170, 16, BAR),
			}),
		}),
		parts.sample(
			"A cooldown",
			{ parts.row({ dial, ui.TextButton({ Name = "Cast", Text = "Cast", Activated = cast }) }) }
		),
	})
end

return function(): Entity
	return parts.page({ switches(), lists(), fills() })
end
