--!strict
-- `game.Input`.

local native = require("../../runtime/native")
local notices = require("../../runtime/notices")
local scheduler = require("../../runtime/scheduler")
local signal = require("../../runtime/signal")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

local input = {}

local actionSignals: { [number]: { [boolean]: signal.Signal } } = {}

local function newAction(id: number, name: string): any
	local began, ended = signal.new("Began"), signal.new("Ended")
	actionSignals[id] = { [true] = began, [false] = ended }

	-- Once the action's script has stopped, its ID may be reused by another action.
	local function exists(): boolean
		return actionSignals[id] ~= nil and actionSignals[id][true] == began
	end

	local getters, setters = {}, {}
	function getters.Down(): boolean
		return exists() and native.action.isDown(id)
	end
	function getters.Pressed(): boolean
		return exists() and native.action.isPressed(id)
	end

	function getters.Value(): number
		return if exists() then native.action.value(id) else 0
	end

	function getters.Pad(): number?
		return if exists() then native.action.pad(id) else nil
	end

	function setters.Pad(pad: number?): ()
		if exists() then
			native.action.setPad(id, pad)
		end
	end

	function getters.Inputs(): { string }
		return if exists() then native.action.inputs(id) else {}
	end
	function setters.Inputs(inputs: { string }): ()
		if exists() then
			native.action.rebind(id, inputs)
		end
	end

	local action = { Name = name, Began = began.face, Ended = ended.face }
	function action.Drive(_: unknown, strength: number): ()
		if exists() then
			native.action.drive(id, strength)
		end
	end

	return strict.seal(`action {name}`, action, getters, setters)
end

function input.fireAction(id: number, hasBegun: boolean): ()
	if actionSignals[id] then
		signal.fire(actionSignals[id][hasBegun])
	end
end

local members = services.drafts.Input.members

function members.Action(name: string, inputs: { string }, contexts: (string | { string })?): any
	strict.check(name, "string", "the name of an action")
	local id = native.action.add(inputs, contexts)
	local action = newAction(id, name)

	scheduler.own(native.owner(), action, function(): ()
		actionSignals[id] = nil
		native.action.remove(id)
	end)
	return action
end

type Push = { name: string, owner: scheduler.Owner }

local pushContext, popContext = members.PushContext, members.PopContext
local pushes: { Push } = {}

local function undoPush(push: Push): ()
	table.remove(pushes, table.find(pushes, push))
	scheduler.own(push.owner, push, nil)
	popContext(push.name)
end

function members.PushContext(name: string): ()
	strict.check(name, "string", "Input.PushContext")
	local push = { name = name, owner = native.owner() }

	table.insert(pushes, push)
	pushContext(name)
	scheduler.own(push.owner, push, undoPush)
end

function members.PopContext(name: string): ()
	for index = #pushes, 1, -1 do
		if pushes[index].name == name then
			return undoPush(pushes[index])
		end
	end
	popContext(name)
end

-- Input is captured, and so hidden from the rest of the game, only while a thread waits on this signal.
local captured = notices.declare("Input.CaptureNext", native.setCapturing)

function members.CaptureNext(): string
	return captured:Wait()
end

local pads: { [number]: any } = {}

local function padOf(id: number): any
	if pads[id] then
		return pads[id]
	end

	local pad: any, name = { Id = id }, native.padName(id)
	for method, call in native.pad do
		pad[method] = function(self: unknown, ...: any): any
			if not rawequal(self, pad) then
				native.raise(`{method} is a method: call it with a colon, as :{method}()`)
			end
			return call(id, ...)
		end
	end

	local getters = {}
	function getters.IsConnected(): boolean
		return native.padName(id) ~= nil
	end

	function getters.Name(): string
		name = native.padName(id) or name
		return name
	end

	pads[id] = strict.seal(`pad {id}`, pad, getters)
	return pad
end

function services.drafts.Input.getters.Pads(): { any }
	local list = native.padIds()
	for index, id in list do
		list[index] = padOf(id)
	end
	return list
end

function input.announcePad(id: number, name: string, isConnected: boolean): ()
	notices.fire(if isConnected then "Input.GamepadConnected" else "Input.GamepadDisconnected", name, padOf(id))
end

local keys, buttons, uiActions, avatarActions = {}, {}, {}, {}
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
for name, id in native.action.avatarIds() do
	avatarActions[name] = newAction(id, name)
end

services.resetOnReload("Input", "MouseBehavior", "Default")
services.resetOnReload("Input", "RotationType", "MovementRelative")
services.resetOnReload("Input", "Cursor", "Default")

members.Key, members.Button = strict.seal("Input.Key", keys), strict.seal("Input.Button", buttons)
members.UI = strict.seal("Input.UI", uiActions)
members.Character = strict.seal("Input.Character", avatarActions)

return input
