--!strict
-- Describing a script's error, and logging it once however often it repeats.

local native = require("./native")

local LONGEST_TRACEBACK = 12
local RUNTIME_POSITION = "^/runtime/[%w_]+:%d+: "

type Streak = { place: string, count: number, isFresh: boolean }

local errors = {}
local streaks: { [string]: Streak } = {}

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
		elseif line > 0 and string.sub(source, 1, 1) ~= "/" then
			innermost = innermost or `{source}:{line}`
			table.insert(lines, `\n  {source}:{line}{if name ~= "" then ` in {name}` else ""}`)
		end
	end

	return (if innermost then "\nstack traceback:" .. table.concat(lines) else ""), innermost
end

-- What a thread raised, as text that starts with a file and a line.
function errors.message(thread: thread, raised: unknown): string
	local _, position = errors.traceback(thread)
	local _, isPrintable, text = native.timed(pcall, tostring, raised)
	local message = string.gsub(if isPrintable then text else "an error with no text", RUNTIME_POSITION, "")

	if string.find(message, "not enough memory$") then
		message ..= ": a side's scripts are limited to 1 GiB"
	end
	if position and not string.find(message, "^[^\n]-:%d+: ") then
		message = `{position}: {message}`
	end

	return message
end

function errors.describe(thread: thread, raised: unknown): string
	return errors.message(thread, raised) .. errors.traceback(thread)
end

function errors.report(description: string): ()
	local streak = streaks[description]

	if streak then
		streak.count += 1
		streak.isFresh = true
	else
		local place = string.match(description, "^[^\n]-:%d+") or "a script"
		streaks[description] = { place = place, count = 1, isFresh = true }
		native.log.error(description)
	end
end

-- Gives the count of each error that has not come again since the last call, or of all of them.
function errors.endStreaks(endsAll: boolean): ()
	for description, streak in streaks do
		if streak.isFresh and not endsAll then
			streak.isFresh = false
			continue
		end

		streaks[description] = nil
		if streak.count > 1 then
			native.log.warn(`the error at {streak.place} was raised {streak.count} times in a row`)
		end
	end
end

return errors
