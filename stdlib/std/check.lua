--!strict
-- Errors that point at the game's line, and not at the library's.

local check = {}

-- The innermost line of game code on this thread's stack, as "file:line".
function check.site(): string
	for level = 2, math.huge do
		local source, line = debug.info(level, "sl")

		if source == nil then
			break
		elseif line > 0 and not string.find(source, "^@std/") and not string.find(source, "^/") then
			return `{source}:{line}`
		end
	end
	return "@std:1"
end

function check.fail(message: string, site: string?): never
	error(`{site or check.site()}: {message}`, 0)
end

local warned: { [string]: boolean } = {}

-- Logs a warning once for each line of the game, since a builder may run in a loop.
function check.warn(message: string): ()
	local line = `{check.site()}: {message}`

	if not warned[line] then
		warned[line] = true
		warn(line)
	end
end

-- Warns of each of `names` that `given` has. `reason` says why it is ignored, or the cure.
function check.unused(given: { [any]: any }, names: { string }, what: string, reason: string): ()
	for _, name in names do
		if given[name] ~= nil then
			check.warn(`{what} does not use {name}; {reason}`)
		end
	end
end

-- Checks a value's type. `expected` is a name from `typeof`, and may end in "?".
function check.type<T>(value: T, expected: string, what: string): T
	local name, isOptional = string.match(expected, "^(%w+)(%??)$")

	if typeof(value) ~= name and not (value == nil and isOptional == "?") then
		check.fail(`{what} expects {name}, got {typeof(value)}`)
	elseif value ~= value then
		check.fail(`{what} expects a number, got NaN`)
	end
	return value
end

function check.positive(value: number, what: string): number
	if check.type(value, "number", what) <= 0 or value == math.huge then
		check.fail(`{what} takes a number above 0, got {value}`)
	end
	return value
end

local function listKeys(set: { [string]: any }): string
	local names = {}
	for name in set do
		table.insert(names, name)
	end

	table.sort(names)
	return table.concat(names, ", ")
end

function check.choice<T>(name: any, choices: { [string]: T }, what: string): T
	return choices[name] or check.fail(`{what} takes one of {listKeys(choices)}; got {name}`)
end

-- Warns of each option that `fields` lacks.
function check.known(options: { [any]: unknown }, fields: { [string]: string }, what: string): ()
	for name in options do
		if not fields[name] then
			check.warn(`{what} does not use {name}; it has {listKeys(fields)}`)
		end
	end
end

-- Checks the types of the options that `fields` has.
function check.types(options: { [any]: unknown }, fields: { [string]: string }, what: string): ()
	for name, expected in fields do
		if expected ~= "any" then
			check.type(options[name], expected, `{what}'s {name}`)
		end
	end
end

-- Checks a table of options, which may be nil. `fields` gives each option's type, or "any".
function check.fields(given: any, fields: { [string]: string }, what: string): any
	local options = check.type(given, "table?", what) or {}

	for name in options do
		if not fields[name] then
			check.fail(`{what} has no {name}; it has {listKeys(fields)}`)
		end
	end
	check.types(options, fields, what)
	return options
end

return check
