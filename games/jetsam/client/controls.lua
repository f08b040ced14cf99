--!strict
-- The shortcuts at the table, and the line that explains them for the device in use.

local ui = require("@std/ui")
local words = require("./words")

local controls = {
	draw = Input.Action("Draw", { "D", "PadWest" }),
	phrases = Input.Action("Phrases", { "Q", "PadNorth" }),
	menu = Input.Action("Menu", { "M", "PadSelect" }),
	type = Input.Action("Type", { "T" }),
}

local device = ui.state(Input.Device)

Input.InputBegan:Connect(function(): ()
	device:set(Input.Device)
end)

function controls.isOnPad(): boolean
	return device:get() == "Gamepad"
end

function controls.hint(): string
	local function label(action: Action): string
		return Input.DisplayName(action.Inputs[if controls.isOnPad() then #action.Inputs else 1])
	end

	return words.say(`hint.{device:get()}`, {
		play = Input.DisplayName("PadSouth"),
		draw = label(controls.draw),
		phrases = label(controls.phrases),
		menu = label(controls.menu),
		type = label(controls.type),
	})
end

return controls
