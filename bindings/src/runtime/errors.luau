--!strict
-- Describing a script's error, and logging it once however often it repeats.

local native = require("./native")

local LONGEST_TRACEBACK = 12
local RUNTIME_POSITION = "^/runtime/[%w_]+:%d+: "

type Streak = { place: string, count: number, isFresh: boolean, isOld: boolean }

local errors = {}
local streaks: { [string]: Streak } = {}
local described: { [string]: boolean } = {}

-- The game's own functions on a thread's stack, innermost first, and the innermost's position.
function errors.traceback(thread: thread): (string, string?)
	local lines = {}
	local innermost = nil

	for level = 0, math.huge do
		local source, line, name = debug.info(thread, level, "sln")
		if source == nil then
			break
		end

		if #lines == LONGEST_TRACEBACK then
			table.insert(lines, "\n  ...")
			break
		elseif line > 0 and string.sub(source, 1, 1) ~= "/" and string.sub(source, 1, 5) ~= "@std/" then
			innermost = innermost or `{source}:{line}`
			table.insert(lines, `\n  {source}:{line}{if name ~= "" then ` in {name}` else ""}`)
		end
	end

	return (if innermost then "\nstack traceback:" .. table.concat(lines) else ""), innermost
end

local OF_A_PLAYER =
	{ Name = true, UserId = true, Character = true, Kick = true, Transfer = true, attr = true, Ping = true }

-- Adds what Luau's own messages cannot know: the memory limit, and that a row's sender is no player.
function errors.explain(message: string): string
	if OF_A_PLAYER[string.match(message, "attempt to index number with '(%w+)'$") or ""] then
		return `{message}; if it is a row's sender, that is a UserId, and Players.Get(sender) gives the player`
	end
	return (string.gsub(message, "not enough memory$", "%0: a side's scripts are limited to 1 GiB"))
end

-- What a thread raised, as text that starts with a file and a line.
function errors.message(thread: thread, raised: unknown): string
	local _, position = errors.traceback(thread)
	local _, isPrintable, text = native.timed(pcall, tostring, raised)
	local message =
		errors.explain((string.gsub(if isPrintable then text else "an error with no text", RUNTIME_POSITION, "")))
	if position and not string.find(message, "^[^\n]-:%d+: ") then
		message = `{position}: {message}`
	end

	return message
end

function errors.describe(thread: thread, raised: unknown): string
	return errors.message(thread, raised) .. errors.traceback(thread)
end

local function logCount(streak: Streak): ()
	native.log.warn(`the error at {streak.place} was raised {streak.count} times in a row`)
end

-- Logs an error unless it is a repeat, and returns what is the same in its repeats.
function errors.log(description: string): string
	local place = string.match(description, "^[^\n]-:%d+") or "a script"

	-- An error that quotes a changing number or address is still the same error on the next frame.
	local gist = place .. string.gsub(description, "%-?%d[%x.x]*", "")
	local streak = streaks[gist]
	if not (streak and streak.isOld) and not described[description] then
		native.log.error(description)
	end
	described[description] = true

	streak = streak or { place = place, count = 0, isFresh = true, isOld = false }
	streaks[gist] = streak
	streak.count += 1
	streak.isFresh = true
	if string.find(tostring(streak.count), "^100+$") then
		logCount(streak)
	end
	return gist
end

-- Logs a script's error, and offers it to the window.
function errors.report(description: string): ()
	local gist = errors.log(description)
	if not native.isShell then
		native.log.show(gist, description)
	end
end

-- Ends the streak of each error that has not recurred since the last call, or of all, and logs its count.
function errors.endStreaks(endsAll: boolean): ()
	table.clear(described)

	for gist, streak in streaks do
		if streak.isFresh and not endsAll then
			streak.isFresh, streak.isOld = false, true
			continue
		end

		streaks[gist] = nil
		if streak.count > 1 and streak.isOld then
			logCount(streak)
		end
	end
end

return errors
