--!strict
-- Pieces of UI that several screens use.

local look = require("./look")
local model = require("./model")
local ui = require("@std/ui")

local parts = {}

function parts.Label(style: string, text: Bindable<string>, more: Props?): Entity
	return ui.TextLabel({ Style = style, Text = text, more })
end

function parts.Button(text: string, activated: () -> ()): Entity
	return ui.TextButton({ Name = text, Text = text, SizeModeX = "Grow", Activated = activated })
end

function parts.Bar(width: number, progress: Bindable<number>, color: string): Entity
	return ui.ProgressBar({
		Size = Vector2.new(width, width / 22),
		Progress = progress,
		ProgressColor3 = color,
		ProgressTrackColor3 = "#1b2740",
	})
end

-- An action's key, or its button while a pad is in use.
function parts.Glyph(action: Action): Entity
	local function input(): string
		return action.Inputs[if model.device:get() == "Pad" then #action.Inputs else 1]
	end

	return ui.ImageLabel({
		-- A mouse button's glyph is a wide key with its name on it.
		Size = function(): Vector
			return Vector2.new(if string.find(input(), "Mouse") then 64 else 28, 28)
		end,
		ScaleType = "Fit",
		Image = function(): string
			return Input.Glyph(input())
		end,
		Visible = function(): boolean
			return model.device:get() ~= "Touch"
		end,
	})
end

function parts.closeDialog(): ()
	model.dialog:set(nil)
end

function parts.opener(dialog: string): () -> ()
	return function(): ()
		model.dialog:set(dialog)
	end
end

function parts.Dialog(title: string, width: number, contents: Props, cancelled: (() -> ())?): Entity
	return ui.Frame({
		ui.anchor("Fill"),
		Modal = true,
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.55,
		Cancelled = cancelled,
		ui.Frame({
			ui.anchor("Center"),
			Style = "Panel",
			Size = Vector2.new(width, 0),
			SizeModeY = "Fit",
			Axis = "Vertical",
			Align = "Center",
			Padding = 26,
			Spacing = 12,
			parts.Label("Heading", title),
			contents,
		}),
	})
end

return parts
