--!strict
-- `game.Input`.

local native = require("./native")
local notices = require("./notices")
local signal = require("./signal")
local strict = require("./strict")

local input = {}

local actionSignals: { [number]: { [boolean]: signal.Signal } } = {}

local function newAction(id: number, name: string): any
	local began, ended = signal.new("Began"), signal.new("Ended")
	actionSignals[id] = { [true] = began, [false] = ended }

	local getters, setters = {}, {}
	function getters.Down(): boolean
		return native.action.isDown(id)
	end
	function getters.Inputs(): { string }
		return native.action.inputs(id)
	end
	function setters.Inputs(inputs: { string }): ()
		native.action.rebind(id, inputs)
	end

	return strict.seal(`action {name}`, { Name = name, Began = began.face, Ended = ended.face }, getters, setters)
end

function input.fireAction(id: number, hasBegun: boolean): ()
	signal.fire(actionSignals[id][hasBegun])
end

local members = native.Input

function members.Action(name: string, inputs: { string }, contexts: (string | { string })?): any
	strict.check(name, "string", "the name of an action")
	return newAction(native.action.add(inputs, contexts), name)
end

-- Inputs are kept from the rest of the game for just as long as something waits for one.
local captured = notices.declare("Input.CaptureNext", native.setCapturing)

function members.CaptureNext(): string
	return captured:Wait()
end

for _, name in { "InputBegan", "InputEnded", "GamepadConnected", "GamepadDisconnected", "NodeActivated" } do
	members[name] = notices.declare(name)
end

local keys, buttons, uiActions = {}, {}, {}
for _, name in native.buttonNames() do
	local mouseButton = string.match(name, "^Mouse(.+)")
	if mouseButton or string.find(name, "^Pad") or string.find(name, "Stick") then
		buttons[mouseButton or name] = name
	else
		keys[name] = name
	end
end
for index, name in native.action.uiNames() do
	uiActions[name] = newAction(index - 1, name)
end

members.Key, members.Button = strict.seal("Input.Key", keys), strict.seal("Input.Button", buttons)
members.UI = strict.seal("Input.UI", uiActions)

local getters = { Pointer = native.pointer, Device = native.device, Context = native.context }
input.service = strict.forClients("Input", strict.service("Input", members, getters))

return input
