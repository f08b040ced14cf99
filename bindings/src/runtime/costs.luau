--!strict
-- The time and memory that each file's code takes, for the inspector. Both go to the owner of the thread,
-- so a module's function counts towards the script that calls it.

local native = require("./native")

-- Luau counts memory in 256 categories. The first is the engine's, and the last is shared.
local LAST = 255

local costs = { isTiming = false, categoryOf = {} :: { [number]: number? } }

local paths: { string } = { [LAST] = "other files" }
local byPath: { [string]: number } = {}
local count = 0

local seconds: { number } = {}
-- The time that nested calls have taken within the one under way.
local nested = 0

function costs.assign(owner: number, path: string): ()
	if not byPath[path] and count + 1 < LAST then
		count += 1
		byPath[path], paths[count] = count, path
	end
	costs.categoryOf[owner] = byPath[path] or LAST
end

local function charge(category: number, began: number, outer: number, ...: any): ...any
	local taken = os.clock() - began

	seconds[category] = (seconds[category] or 0) + taken - nested
	nested = outer + taken
	return ...
end

-- As `coroutine.resume`.
function costs.resume(thread: thread, ...: any): ...any
	local outer = nested
	nested = 0
	return charge(costs.categoryOf[native.owner(thread)] or 0, os.clock(), outer, coroutine.resume(thread, ...))
end

-- Returns each file's path, its seconds since the last call, and its bytes.
function costs.take(keepsTiming: boolean): ...any
	local isLive, results: { any } = {}, {}
	for _, category in costs.categoryOf do
		isLive[category] = true
	end

	for category, path in paths do
		if isLive[category] then
			table.move(
				{ path, seconds[category] or 0, native.bytesIn(category) } :: { any },
				1,
				3,
				#results + 1,
				results
			)
		end
	end

	table.clear(seconds)
	costs.isTiming = keepsTiming
	return table.unpack(results)
end

return costs
