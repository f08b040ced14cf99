--!strict
-- Fading, blurring, shaping and easing.

local parts = require("../parts")
local ui = require("@std/ui")

local SQUARE = Vector2.new(72, 72)
local COLORS = { parts.BLUE, parts.GREEN, parts.RED, parts.GOLD }
local CURVES =
	{ { "Linear", "InOut" }, { "Cubic", "In" }, { "Back", "Out" }, { "Elastic", "Out" }, { "Bounce", "Out" } }

for _, curve in CURVES do
	Styles.Define(`Eased{curve[1]}`, {
		Extends = "Toggle",
		Transition = 0.8,
		TransitionCurve = curve[1],
		TransitionEase = curve[2],
		WhenOn = { Offset = Vector2.new(120, 0) },
	})
end
Styles.Define("Squashy", { Extends = "Primary", Transition = 0.12, WhenPressed = { Stretch = Vector2.new(1.25, 0.7) } })

local function layers(): Entity
	local function pair(fade: Props): Entity
		return ui.Part({
			Size = Vector2.new(170, 100),
			parts.block("", parts.RED, { Size = SQUARE }),
			parts.block("", parts.BLUE, { Size = SQUARE, Position = UDim2.fromOffset(36, 28) }),
			fade,
		})
	end

	local blur, stripes = ui.state(6), {}
	for index = 1, 12 do
		stripes[index] =
			parts.block(tostring(index), COLORS[index % #COLORS + 1], { SizeModeX = "Grow", SizeModeY = "Grow" })
	end

	return parts.card("Layers", {
		parts.sample(
			"Opacity, and GroupOpacity",
			{ parts.row({ pair({ Opacity = 0.5 }), pair({ GroupOpacity = 0.5 }) }) }
		),
		parts.sample("BackdropBlur", {
			ui.Part({
				Size = UDim2.new(1, 0, 0, 180),
				ui.Row({ Size = UDim2.fromScale(1, 1), Spacing = 0, stripes }),
				parts.block("Frosted", "#ffffff", {
					ui.anchor("Center"),
					Size = Vector2.new(220, 120),
					TextSize = 24,
					CornerRadius = 20,
					BackgroundTransparency = 0.85,
					BackdropBlur = blur,
				}),
			}),
			ui.Slider({ Steps = 25, Value = blur, SizeModeX = "Grow", AccessibleName = "Blur" }),
		}),
	})
end

local function shapes(): Entity
	local function stretched(x: number, y: number): Entity
		return parts.block(`{x}, {y}`, parts.GREEN, { Size = SQUARE, CornerRadius = 12, Stretch = Vector2.new(x, y) })
	end

	return parts.card("Shapes", {
		parts.sample("CornerRadii", {
			parts.row({
				parts.block("Tab", parts.BLUE, { Size = SQUARE, CornerRadii = Rect.new(20, 20, 0, 0) }),
				parts.block("Leaf", parts.GREEN, { Size = SQUARE, CornerRadii = Rect.new(36, 0, 36, 0) }),
				parts.block("Speech", parts.RED, {
					Size = Vector2.new(140, 72),
					CornerRadii = Rect.new(24, 24, 24, 2),
					BorderSizePixel = 3,
					BorderColor3 = parts.GOLD,
				}),
			}),
		}),
		parts.sample("Stretch", {
			parts.row({ Spacing = 24, Padding = 12, stretched(1.3, 0.7), stretched(0.7, 1.3), stretched(-1, 1) }),
			ui.TextButton({ Text = "Hold me", Style = "Squashy" }),
		}),
	})
end

local function curves(): Entity
	local toggles = {}
	for index, curve in CURVES do
		toggles[index] = ui.Toggle({ Name = curve[1], Text = table.concat(curve, ", "), Style = `Eased{curve[1]}` })
	end

	return parts.card("Transitions", { parts.sample("TransitionCurve, TransitionEase", toggles) })
end

return function(): Entity
	return parts.page({ layers(), shapes(), curves() })
end
