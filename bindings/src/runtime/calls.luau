--!strict
-- Waiting for the store that a game's servers share. Rust numbers each call, and answers it in a later tick.

local native = require("./native")
local scheduler = require("./scheduler")

-- It is given false and the cause, or true and the results.
export type Reply = (succeeded: boolean, ...any) -> ()

local calls = {}

local replies: { [number]: Reply } = {}

function calls.after(id: number, reply: Reply): ()
	replies[id] = reply
end

function calls.answer(id: number, succeeded: boolean, ...: any): ()
	local reply = replies[id]
	replies[id] = nil

	if reply then
		reply(succeeded, ...)
	end
end

local function conclude(what: string, succeeded: boolean, ...: any): ...any
	if not succeeded then
		native.raise(`{what} failed: {...}`)
	end
	return ...
end

-- Makes the call that `start` returns the number of, and waits for its results.
function calls.wait(what: string, start: (...any) -> number, ...: any): ...any
	local thread, ticket = scheduler.park(what)

	calls.after(start(...), function(...: any): ()
		scheduler.wake(thread, ticket, ...)
	end)
	return conclude(what, coroutine.yield())
end

return calls
