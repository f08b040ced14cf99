--!strict
-- The game's own actions, the hints that name them, and their buttons for fingers.
-- Escape and Start are left to the core menu, which hosts.

local dialog = require("./dialog")
local look = require("./look")
local model = require("./model")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local controls = {
	gust = Input.Action("Gust", { "E", "PadWest" }),
	menu = Input.Action("Menu", { "M", "PadSelect" }),
	usesPad = ui.state(false),
	usesKeysOrPad = ui.state(true),
}

-- An input that has no name of its own, such as a stick, is given as a key of locales.csv.
local function label(input: string): string
	return if string.find(input, "^input%.") then input else Input.DisplayName(input)
end

function controls.Hint(text: string, key: string, button: string, properties: Props?): Entity
	return ui.Frame({
		Style = "Card",
		SizeModeX = "Fit",
		SizeModeY = "Fit",
		Axis = "Horizontal",
		Padding = Rect.new(14, 8, 14, 8),
		Spacing = 8,
		ui.TextLabel({
			Style = "Body",
			TextSize = 17,
			TextColor3 = look.GOLD,
			Text = function(): string
				return if controls.usesPad:get() then label(button) else label(key)
			end,
		}),
		ui.TextLabel({ Style = "Body", TextSize = 17, Text = text }),
		properties,
	})
end

-- The engine's jump button is not scaled to a DesignSize, so these have a root of their own, to stay beside it.
function controls.TouchButtons(): Entity
	local function isPlaying(): boolean
		local stage = model.stage:get()
		return (stage == "lobby" or stage == "match") and dialog.current:get() == nil
	end

	return ui.ScreenGui({
		Parent = game.Overlay,
		widgets.TouchButton({
			Name = "Gust",
			Action = controls.gust,
			Text = "hint.gust",
			AnchorPoint = Vector2.one,
			Position = UDim2.new(1, -116, 1, -20),
			Visible = function(): boolean
				return isPlaying() and model.stage:get() == "match"
			end,
			ui.ProgressBar({
				ui.anchor("Bottom", 14),
				Size = Vector2.new(36, 5),
				ProgressColor3 = look.ICE,
				Progress = model.gustCharge,
			}),
		}),
		widgets.TouchButton({
			Name = "Menu",
			Action = controls.menu,
			Text = "hint.menu",
			Position = UDim2.new(0, 12, 0.12, 0),
			Size = Vector2.new(76, 44),
			Visible = isPlaying,
		}),
	})
end

return controls
