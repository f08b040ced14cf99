--!strict
-- Shows the screen for this player's stage, under any dialog, and sends their actions.

local controls = require("./controls")
local dialog = require("./dialog")
local events = require("../events")
local model = require("./model")
local parts = require("./parts")
local ui = require("@std/ui")

local SCREENS = {
	title = require("./screens/title"),
	lobby = require("./screens/lobby"),
	match = require("./screens/hud"),
	podium = require("./screens/ending"),
}
local DIALOGS = {
	menu = require("./screens/menu"),
	rules = require("./screens/rules"),
	settings = require("./screens/settings"),
}

local function Layer(choice: Readable<string?>, builders: { [string]: () -> Entity }): Entity
	local choices = {}
	for name, build in builders do
		table.insert(choices, ui.show(parts.when(choice, name), build))
	end
	return ui.Part({ ui.anchor("Fill"), choices })
end

ui.watch(model.stage, dialog.close)

ui.ScreenGui({
	Parent = game.Overlay,
	DesignSize = Vector2.new(1280, 720),
	Layer(model.stage, SCREENS),
	Layer(dialog.current, DIALOGS),
})
controls.TouchButtons()

controls.menu.Began:Connect(dialog.opener("menu"))
controls.gust.Began:Connect(function(): ()
	events.Gust:Push()
end)

function Update(): ()
	model.poll()
	controls.usesPad:set(Input.Device == "Gamepad")
	controls.usesKeysOrPad:set(not Input.IsTouch)
end
