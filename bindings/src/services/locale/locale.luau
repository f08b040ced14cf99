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

-- What is filled in is never searched for names, so a player's text stays text.
local function fill(key: string, values: Values, onPiece: (text: string, name: string?) -> ()): ()
	strict.check(values, "table", "the values of a translation")
	local text, position = lookUp(key), 1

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
			table.insert(spans, { len = native.countCharacters(text), color = colors and name and colors[name] })
		end
	end)
	return table.concat(pieces), spans
end

return {}
