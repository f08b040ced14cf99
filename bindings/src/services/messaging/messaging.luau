--!strict
-- `game.Messaging`.

local calls = require("../../runtime/calls")
local native = require("../../runtime/native")
local services = require("../../runtime/services")
local signal = require("../../runtime/signal")

local members = services.drafts.Messaging.members

-- A topic's signal is kept while a script holds it, or is connected to it.
local topics: { [string]: signal.Signal } = setmetatable({}, { __mode = "v" }) :: any
local connected: { [string]: signal.Signal? } = {}
local isListening = false

function members.Publish(topic: string, data: any): ()
	calls.wait("Messaging.Publish", native.Messaging.Publish, topic, data)
end

function members.Subscribe(topic: string): any
	native.Messaging.Subscribe(topic, not isListening)
	isListening = true

	local own = topics[topic]
		or signal.new(topic, function(isConnected: boolean): ()
			connected[topic] = if isConnected then topics[topic] else nil
		end)
	topics[topic] = own
	return own.face
end

local function hearMessage(topic: string, data: any): ()
	local own = connected[topic]
	if own then
		signal.fire(own, data)
	end
end

return { hearMessage = hearMessage }
