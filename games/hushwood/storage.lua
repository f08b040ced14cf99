--!strict
-- Versioned records in the store. A store that is damaged, or open in another copy of the game, raises on each
-- call; the game then plays on without it.

export type Record = { [string]: any }

local VERSION = 1

local storage = {}
local hasWarned = false

local function attempt(call: (...any) -> ...any, ...: any): any
	local isDone, result = pcall(call, ...)
	if not isDone and not hasWarned then
		hasWarned = true
		warn(`Hushwood cannot use its saves: {result}`)
	end

	return if isDone then result else nil
end

function storage.read(key: string): Record?
	local saved = attempt(Store.Get, key)

	return if type(saved) == "table" and saved.version == VERSION then saved.record else nil
end

function storage.write(key: string, record: Record): ()
	attempt(Store.Set, key, { version = VERSION, record = record })
end

return storage
