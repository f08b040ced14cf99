--!strict
-- Finds the byte positions of values in a RON text that the engine has already accepted.

-- A value's span. A list or struct also has `items`, between the brackets at `open` and `to`.
export type Value = { from: number, to: number, open: number?, items: { Item }? }
-- An item of a list or struct. Its span starts at its name, if it has one.
export type Item = { from: number, to: number, comma: number?, name: string?, value: Value }

local ESCAPES = { n = "\n", r = "\r", t = "\t", ["0"] = "\0" }

local NO_ITEMS: { Item } = table.freeze({})

local ron = {}

local function skipBlockComment(text: string, from: number): number
	local depth, at = 0, from

	repeat
		local mark = string.find(text, "[/*]", at) or #text
		local pair = string.sub(text, mark, mark + 1)

		depth += if pair == "/*" then 1 elseif pair == "*/" then -1 else 0
		at = mark + if pair == "/*" or pair == "*/" then 2 else 1
	until depth == 0 or at > #text
	return at
end

-- Skips whitespace, comments and `#![…]` extensions, and returns the next position.
local function skip(text: string, from: number): number
	local at = from

	while true do
		at = string.find(text, "[^%s\128-\255]", at) or #text + 1
		local pair = string.sub(text, at, at + 1)

		if pair == "//" then
			at = string.find(text, "\n", at, true) or #text + 1
		elseif pair == "/*" then
			at = skipBlockComment(text, at)
		elseif string.sub(pair, 1, 1) == "#" then
			at = (string.find(text, "]", at, true) or #text) + 1
		else
			return at
		end
	end
end

local function endOfQuote(text: string, from: number): number
	local quote, at = string.sub(text, from, from), from + 1

	while true do
		at = string.find(text, "[\\" .. quote .. "]", at) or #text
		if string.sub(text, at, at) ~= "\\" or at == #text then
			return at
		end
		at += 2
	end
end

local function endOfAtom(text: string, from: number): number
	local hashes = string.match(text, '^r(#*)"', from)

	if hashes then
		return select(2, string.find(text, '"' .. hashes, from + #hashes + 2, true)) or #text
	elseif string.find(text, "^[\"']", from) then
		return endOfQuote(text, from)
	end
	return select(2, string.find(text, "^[%w_.+#\128-\255-]+", from)) or from
end

-- A string's contents, or a name as it is.
function ron.unquote(text: string, value: Value): string
	local source = string.sub(text, value.from, value.to)
	local _, raw = string.match(source, '^r(#*)"(.*)"%1$')

	if raw or not string.find(source, "^[\"']") then
		return raw or (string.gsub(source, "^r#", ""))
	end

	local pieces, at, inner = {}, 1, string.sub(source, 2, -2)
	while string.find(inner, "\\", at, true) do
		local slash = string.find(inner, "\\", at, true) :: number
		local code, after = string.match(inner, "^u{(%x+)}()", slash + 1)
		if not code then
			code, after = string.match(inner, "^x(%x%x)()", slash + 1)
		end

		local letter = string.sub(inner, slash + 1, slash + 1)
		table.insert(pieces, string.sub(inner, at, slash - 1))
		table.insert(pieces, if code then utf8.char(tonumber(code, 16) :: number) else ESCAPES[letter] or letter)
		at = (after :: any) or slash + 2
	end
	return table.concat(pieces) .. string.sub(inner, at)
end

function ron.quote(text: string): string
	local escaped = string.gsub(text, '[%c"\\]', function(character: string): string
		local short = ({ ["\n"] = "n", ["\t"] = "t", ['"'] = '"', ["\\"] = "\\" })[character]
		return "\\" .. (short or string.format("u{%x}", string.byte(character)))
	end)
	return `"{escaped}"`
end

function ron.commaAfter(text: string, to: number): number?
	local at = skip(text, to + 1)
	return if string.sub(text, at, at) == "," then at else nil
end

-- Scans the value that starts at or after `from`. If its Children field is the text `children`, that is passed
-- over, and is given no items.
function ron.scan(text: string, from: number?, children: string?): Value
	local start = skip(text, from or 1)
	local open = start

	if not string.find(text, "^[([{]", start) then
		local to = endOfAtom(text, start)
		open = skip(text, to + 1)

		-- Only a name can have brackets after it.
		if string.sub(text, open, open) ~= "(" or not string.find(text, "^[%a_]", start) then
			return { from = start, to = to }
		end
	end

	local items, at = {}, skip(text, open + 1)
	while at <= #text and not string.find(text, "^[)%]}]", at) do
		local first = ron.scan(text, at)
		local item: Item = { from = first.from, to = first.to, value = first }
		at = skip(text, first.to + 1)

		if string.sub(text, at, at) == ":" then
			local name, valueAt = ron.unquote(text, first), skip(text, at + 1)
			local valueEnd = valueAt + #(children or "") - 1
			local isKnown = name == "Children" and string.sub(text, valueAt, valueEnd) == children

			item.name, item.value = name, if isKnown then { from = valueAt, to = valueEnd } else ron.scan(text, valueAt)
			item.to, at = item.value.to, skip(text, item.value.to + 1)
		end
		if string.sub(text, at, at) == "," then
			item.comma, at = at, skip(text, at + 1)
		end
		table.insert(items, item)
	end
	return { from = start, to = at, open = open, items = items }
end

-- Moves each position of a scan that is after `last` by `by`.
function ron.shift(value: Value, last: number, by: number): ()
	local items, open = value.items, value.open

	value.from += if value.from > last then by else 0
	value.to += if value.to > last then by else 0
	if not items or not open then
		return
	end

	value.open = if open > last then open + by else open
	for _, item in items do
		local comma = item.comma
		item.comma = if comma and comma > last then comma + by else comma

		if item.to > last then
			item.from += if item.from > last then by else 0
			item.to += by
			ron.shift(item.value, last, by)
		end
	end
end

-- The items of a list or struct. Any other value has none, and nor has nil.
function ron.items(value: Value?): { Item }
	return value and value.items or NO_ITEMS
end

-- Finds a struct's field by name. Returns it and its index.
function ron.field(value: Value, name: string): (Item?, number)
	for index, item in value.items or NO_ITEMS do
		if item.name == name then
			return item, index
		end
	end
	return nil, 0
end

-- The text of a node's Children field, or nil.
function ron.childrenText(text: string, node: Value): string?
	local field = ron.field(node, "Children")
	return field and string.sub(text, field.value.from, field.value.to)
end

return ron
