--!strict
-- `game.Locale`.

local native = require("../../runtime/native")

local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

type Values = { [string]: unknown }
type Span = { len: number, color: unknown }

local NAME = "{([^{}%s]+)}"

local members = services.drafts.Locale.members
local lookUp = members.Translate

local function choose(key: string, values: Values): string
	local text = lookUp(key)
	if not string.find(text, "{[^{}]*,") then
		return text
	end

	local strings = {}
	for name, value in values do
		strings[tostring(name)] = tostring(value)
	end
	return lookUp(key, strings)
end

-- What is filled in is never searched for names, so a player's text stays text.
local function fill(key: string, values: Values, onPiece: (text: string, name: string?) -> ()): ()
	strict.check(values, "table", "the values of a translation")
	local text, position = choose(key, values), 1

	while true do
		local first, last, name = string.find(text, NAME, position)
		onPiece(string.sub(text, position, (first or 0) - 1))
		if not (first and last and name) then
			return
		end

		local value = values[name]
		if value == nil then
			value = values[tonumber(name) :: any]
		end
		onPiece(if value == nil then string.sub(text, first, last) else tostring(value), name)
		position = last + 1
	end
end

function members.Translate(key: string, values: Values?): string
	local pieces = {}

	fill(key, values or {}, function(text: string): ()
		table.insert(pieces, text)
	end)
	return table.concat(pieces)
end

function members.TranslateSpans(key: string, values: Values?, colors: Values?): (string, { Span })
	strict.check(colors or {}, "table", "the colours of a translation")
	local pieces, spans = {}, {}

	fill(key, values or {}, function(text: string, name: string?): ()
		if text ~= "" then
			table.insert(pieces, text)
			local look: any = colors and name and colors[name]
			local span: Span = if type(look) == "table" then table.clone(look) else { len = 0, color = look }

			span.len = native.countCharacters(text)
			table.insert(spans, span)
		end
	end)
	return table.concat(pieces), spans
end

return {}
