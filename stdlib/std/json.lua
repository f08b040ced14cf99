--!strict
-- `@std/json`.

local check = require("./check")
local types = require("./types")

-- The deepest that `decode` reads.
local DEEPEST = 127
local ESCAPES: { [string]: string } = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

local json = {}

local function quote(text: string): string
	if not utf8.len(text) then
		check.fail("json.encode takes only strings that are UTF-8 text")
	end

	local escaped = string.gsub(text, '[%c"\\]', function(character: string): string
		return ESCAPES[character] or string.format("\\u%04x", string.byte(character))
	end)
	return `"{escaped}"`
end

-- An object's names in order, or else an array's length. A few holes in an array are nulls.
local function shapeOf(value: { [any]: any }): ({ string }, number)
	local names, count, length = {}, 0, 0

	for key in value do
		if type(key) == "string" then
			table.insert(names, key)
		elseif type(key) == "number" and key >= 1 and key % 1 == 0 then
			count, length = count + 1, math.max(length, key)
		else
			check.fail(`json.encode takes only strings and array indexes as keys, got {key}`)
		end
	end

	if count > 0 and (#names > 0 or length > 2 * count + 16) then
		check.fail("json.encode takes a table that is an array, or has only strings as keys; use tostring on the keys")
	end
	table.sort(names)
	return names, length
end

local function write(value: any, indent: string?, depth: number): string
	local kind = typeof(value)

	if kind == "string" then
		return quote(value)
	elseif kind == "nil" then
		return "null"
	elseif kind == "boolean" or kind == "number" and value - value == 0 then
		return tostring(value)
	elseif kind ~= "table" and kind ~= "Attributes" then
		check.fail(`JSON cannot hold {if kind == "number" then value else `a {kind}`}`)
	elseif depth == DEEPEST then
		check.fail(`json.encode is limited to {DEEPEST} tables deep, and a table cannot contain itself`)
	end

	local items = {}
	local names, length = shapeOf(value)
	for index = 1, length do
		items[index] = write(value[index], indent, depth + 1)
	end
	for index, name in names do
		items[index] = `{quote(name)}:{if indent then " " else ""}{write(value[name], indent, depth + 1)}`
	end

	local outer = if indent and #items > 0 then "\n" .. string.rep(indent, depth) else ""
	local inner = if outer == "" then "" else outer .. indent :: string
	local body = inner .. table.concat(items, "," .. inner) .. outer
	return if #names > 0 then "{" .. body .. "}" else `[{body}]`
end

function json.encode(value: any, indent: string?): string
	return write(value, check.type(indent, "string?", "the indent of json.encode"), 0)
end

function json.decode(text: string): any
	return Assets.Parse(check.type(text, "string", "json.decode"), "json")
end

return table.freeze(json) :: types.StdJson
