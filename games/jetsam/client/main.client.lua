--!strict
-- Stacks the scenery, the screen that the server calls for, the chat and any dialog.

local chat = require("./chat")
local controls = require("./controls")
local dialog = require("./dialog")
local events = require("../events")
local model = require("./model")
local moves = require("./table/moves")
local notices = require("./notices")
local parts = require("./parts")
local scenery = require("./scenery")
local stage = require("./stage")
local ui = require("@std/ui")

local SCREENS = {
	title = require("./screens/title"),
	lobby = require("./screens/lobby"),
	table = require("./screens/table"),
	ending = require("./screens/ending"),
}
local DIALOGS = {
	join = require("./dialogs/join"),
	leave = require("./dialogs/leave"),
	menu = require("./dialogs/menu"),
	phrases = require("./dialogs/phrases"),
	rules = require("./dialogs/rules"),
	settings = require("./dialogs/settings"),
	suits = require("./dialogs/suits"),
}

local function isAtTable(): boolean
	return model.screen:get() == "table"
end

local function Layer(contents: Children): Entity
	return ui.Part({ ui.anchor("Fill"), contents })
end

local function bindWhile(action: Action, isAllowed: () -> boolean, act: () -> ()): ()
	action.Began:Connect(function(): ()
		if isAllowed() then
			act()
		end
	end)
end

ui.watch(model.screen, dialog.close)

ui.apply(stage.root, {
	Layer(ui.show(isAtTable, scenery.Overboard, scenery.Sunset)),
	Layer(ui.show(model.isSeated, chat.Panel)),
	Layer(parts.switch(model.screen, SCREENS)),
	Layer(parts.switch(dialog.current, DIALOGS)),
})

bindWhile(controls.draw, isAtTable, moves.drawOrKeep)
bindWhile(controls.phrases, model.isSeated, dialog.opener("phrases"))
bindWhile(controls.menu, model.isSeated, dialog.opener("menu"))

-- Someone who has typed an address wants a seat, and not another title screen.
if Session.IsJoined then
	events.Sit:Push()
elseif Session.LastDisconnection then
	notices.show("title.disconnected", { reason = Session.LastDisconnection })
end

function Update(dt: number): ()
	scenery.advance(dt)
end
