--!strict
-- The one dialog that may be open, and the frame that each is built in.

local look = require("./look")
local parts = require("./parts")
local ui = require("@std/ui")

local dialog = {}

dialog.current = ui.state(nil :: string?)

function dialog.close(): ()
	dialog.current:set(nil)
end

function dialog.opener(name: string): () -> ()
	return function(): ()
		dialog.current:set(name)
	end
end

function dialog.BackButton(): Entity
	return parts.Button({ Name = "Back", Text = "common.back", Activated = dialog.close })
end

function dialog.Frame(title: string, width: number, contents: Props): Entity
	local panel = ui.Frame({
		ui.anchor("Center"),
		Style = "Panel",
		Size = Vector2.new(width, 0),
		SizeModeY = "Fit",
		Spacing = 14,
		Scale = 0.94,
		ui.TextLabel({ Text = title, Style = "Heading" }),
		contents,
	})
	parts.glide(panel, "Scale", 1, 0.15)

	return ui.Frame({
		ui.anchor("Fill"),
		Name = "Dialog",
		Modal = true,
		BackgroundColor3 = look.NAVY,
		BackgroundTransparency = 0.45,
		Cancelled = dialog.close,
		panel,
	})
end

return dialog
