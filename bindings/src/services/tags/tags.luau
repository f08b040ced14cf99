--!strict
-- The signals of `game.Tags`.

local native = require("../../runtime/native")
local services = require("../../runtime/services")
local signal = require("../../runtime/signal")
local strict = require("../../runtime/strict")

local LONGEST_TAG = 1024

-- For each tag, the signal for its gain, under true, and for its loss.
local signals: { [string]: { [boolean]: signal.Signal } } = {}

local function signalsOf(tag: string, what: string): { [boolean]: signal.Signal }
	strict.check(tag, "string", what)
	if #tag > LONGEST_TAG then
		native.raise("a tag is limited to 1,024 bytes")
	end

	local listened = 0
	local function onListened(isListened: boolean): ()
		listened += if isListened then 1 else -1
		native.watchTag(tag, listened > 0)
	end

	signals[tag] = signals[tag]
		or { [true] = signal.new("InstanceAdded", onListened), [false] = signal.new("InstanceRemoved", onListened) }
	return signals[tag]
end

local members = services.drafts.Tags.members

function members.GetInstanceAddedSignal(tag: string): any
	return signalsOf(tag, "Tags.GetInstanceAddedSignal")[true].face
end

function members.GetInstanceRemovedSignal(tag: string): any
	return signalsOf(tag, "Tags.GetInstanceRemovedSignal")[false].face
end

local function fireTag(tag: string, isAdded: boolean, entity: Entity): ()
	if signals[tag] then
		signal.fire(signals[tag][isAdded], entity)
	end
end

return { fireTag = fireTag }
