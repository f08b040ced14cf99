--!strict
-- `game.Input`.

local native = require("./native")
local signal = require("./signal")
local strict = require("./strict")

local input = {}

local began, ended = signal.new("InputBegan"), signal.new("InputEnded")

function input.fire(isDown: boolean, name: string, isProcessed: boolean): ()
	signal.fire(if isDown then began else ended, name, isProcessed)
end

local keys, buttons = {}, {}

for _, name in native.buttonNames() do
	local mouseButton = string.match(name, "^Mouse(.+)")

	if mouseButton or string.find(name, "^Pad") then
		buttons[mouseButton or name] = name
	else
		keys[name] = name
	end
end

local members = native.Input
members.InputBegan, members.InputEnded = began.face, ended.face
members.Key, members.Button = strict.seal("Input.Key", keys), strict.seal("Input.Button", buttons)

input.service =
	strict.forClients("Input", strict.service("Input", members, { Pointer = native.pointer, Device = native.device }))

return input
