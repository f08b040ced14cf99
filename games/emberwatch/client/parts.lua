--!strict
-- Pieces of UI that several screens use.

local look = require("./look")
local model = require("./model")
local ui = require("@std/ui")

local parts = {}

function parts.Label(style: string, text: Bindable<string>, more: Props?): Entity
	return ui.TextLabel({ Style = style, Text = text, more })
end

function parts.Button(text: string, activated: () -> (), more: Props?): Entity
	return ui.TextButton({ Name = text, Text = text, SizeModeX = "Grow", Activated = activated, more })
end

function parts.Icon(cell: Bindable<number>, size: number, more: Props?): Entity
	return ui.ImageLabel({
		Image = "assets/icons.png",
		Cell = cell,
		Size = Vector2.one * size,
		ResampleMode = "Pixelated",
		more,
	})
end

function parts.Panel(width: number, more: Props): Entity
	return ui.Frame({ Style = "Panel", Size = Vector2.new(width, 0), SizeModeY = "Fit", Axis = "Vertical", more })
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
		BackgroundTransparency = 0.75,
		Cancelled = cancelled,
		parts.Panel(width, {
			ui.anchor("Center"),
			BackgroundTransparency = 0.03,
			Padding = 28,
			Spacing = 14,
			Align = "Center",
			parts.Label("Heading", title),
			contents,
		}),
	})
end

return parts
