--!strict
-- The game's own actions, and the hints that name them. Escape and Start are left to the core menu, which hosts.

local look = require("./look")
local ui = require("@std/ui")

local controls = {
	gust = Input.Action("Gust", { "E", "PadWest" }),
	menu = Input.Action("Menu", { "M", "PadSelect" }),
	usesPad = ui.state(false),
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

return controls
