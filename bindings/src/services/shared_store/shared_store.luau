--!strict
-- `game.SharedStore`: its two kinds of store, and `Update`.
--
-- An update reads a value, and writes its change only if that value is still there. This server's updates
-- of one key go together, as one read and one write, so that they never race one another.

local calls = require("../../runtime/calls")
local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

local MOST_RACES = 200
local MOST_WAITING_UPDATES = 10000

-- Values are encoded, so each function is given a copy of its own.
type Update = {
	thread: thread,
	ticket: number,
	owner: scheduler.Owner,
	change: (any) -> any,
	-- The value once its function had run, or else what that raised.
	result: string?,
	hasRaised: boolean,
	problem: any,
}

-- The updates that wait for a key, while others of it are under way.
local queues: { [string]: { Update } } = {}
local waitingUpdates = 0

local function applyAll(updates: { Update }, found: string?): string?
	local value = found

	for _, update in updates do
		scheduler.run(update.owner, function(_: thread, succeeded: boolean, result: any): ()
			update.hasRaised, update.problem = not succeeded, result
			value = if succeeded and result then result else value
		end, native.shared.change, update.change, value)
		update.result = value
	end
	return value
end

local function updateAll(name: string, key: string, id: string, updates: { Update }): ()
	local races = 0

	local function finish(failure: string?): ()
		local queued = queues[id]
		queues[id] = nil
		if #queued > 0 then
			queues[id] = {}
			updateAll(name, key, id, queued)
		end

		waitingUpdates -= #updates
		for _, update in updates do
			scheduler.wake(update.thread, update.ticket, failure)
		end
	end

	local function change(succeeded: boolean, found: string?): ()
		if not succeeded then
			return finish(found)
		end
		local new = applyAll(updates, found)
		if new == found then
			return finish(nil)
		end

		calls.after(
			native.shared.swap(name, key, found, new),
			function(isAnswered: boolean, other: string?, isStale: boolean?): ()
				races += 1
				if isAnswered and not isStale then
					finish(nil)
				elseif isAnswered and races == MOST_RACES then
					finish(
						`other servers wrote this key first {MOST_RACES} times running; spread it over more keys, or use an ordered store's Add`
					)
				else
					change(isAnswered, other)
				end
			end
		)
	end

	calls.after(native.SharedValues.Get(name, key), change)
end

local function update(name: string, given: unknown, change: (any) -> any): any
	local key: string = native.SharedValues.Update(name, given, change)
	local thread, ticket = scheduler.park("Update")
	local own: Update =
		{ thread = thread, ticket = ticket, owner = native.owner(), change = change, hasRaised = false, problem = nil }

	if waitingUpdates == MOST_WAITING_UPDATES then
		native.raise("Update failed: 10,000 calls are waiting already, which is the limit")
	end
	waitingUpdates += 1

	local id = `{#name} {name}{key}`
	if queues[id] then
		table.insert(queues[id], own)
	else
		queues[id] = {}
		updateAll(name, key, id, { own })
	end

	local failure = coroutine.yield()
	if own.hasRaised then
		error(own.problem, 0)
	elseif failure then
		native.raise(`Update failed: {failure}`)
	end
	return native.shared.decode(own.result)
end

type Method = (name: string, ...any) -> ...any

-- Returns what opens a store of a class. Its methods are Rust's calls, but for those in `own`.
local function opener(opening: string, class: string, own: { [string]: Method }): (name: string) -> any
	local NAME, methods = newproxy(), {}

	for method, start in native[class] do
		methods[method] = function(self: any, ...: any): ...any
			local name = strict.behind(self, NAME, method)
			if own[method] then
				return own[method](name, ...)
			end
			return calls.wait(method, start, name, ...)
		end
	end

	local metatable = table.freeze({
		__metatable = "locked",
		__index = strict.seal(class, methods),
		__tostring = function(self: any): string
			return `{class} {self[NAME]}`
		end,
	})
	return function(name: string): any
		native.SharedStore[opening](name)
		return setmetatable({ [NAME] = name }, metatable)
	end
end

local function get(name: string, key: unknown): any
	return native.shared.decode(calls.wait("Get", native.SharedValues.Get, name, key))
end

local members = services.drafts.SharedStore.members
members.Open = opener("Open", "SharedValues", { Get = get :: Method, Update = update :: Method })
members.OpenOrdered = opener("OpenOrdered", "SharedScores", {})

return { answerCall = calls.answer }
