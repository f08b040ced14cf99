--!strict
-- Writing values into one node's RON text, keeping its existing formatting.

local format = require("../properties/format")
local ron = require("./ron")
local splice = require("./splice")

local fields = {
	-- A sentinel that removes a field, since a table of changes cannot hold nil.
	REMOVE = newproxy(),
}

-- Marks a vector to be written with all three numbers, even when its Z is 0.
function fields.triple(value: Vector): unknown
	return { triple = value }
end

local function tuple(...: number): string
	local parts = {}
	for index, part in { ... } do
		parts[index] = format.number(part)
	end
	return `({table.concat(parts, ", ")})`
end

-- Formats a value as RON. `old` is the value now in the file, whose form is kept where possible.
local function spell(name: string, value: any, old: ron.Value?): string
	local kind, oldCount = typeof(value), old and old.items and #old.items

	if kind == "UDim2" then
		local x, y = value.X, value.Y
		return if oldCount == 2
				and x.Scale == 0
				and y.Scale == 0
			then tuple(x.Offset, y.Offset)
			else tuple(x.Scale, x.Offset, y.Scale, y.Offset)
	elseif kind == "vector" then
		local isColor = string.find(name, "Color")
		return if isColor
			then ron.quote(format.hex(value))
			elseif value.Z == 0 and oldCount ~= 3 then tuple(value.X, value.Y)
			else tuple(value.X, value.Y, value.Z)
	elseif kind == "Rect" then
		return tuple(value.Min.X, value.Min.Y, value.Max.X, value.Max.Y)
	elseif kind == "table" and value.triple then
		return tuple(value.triple.X, value.triple.Y, value.triple.Z)
	elseif kind == "table" then
		local parts = {}
		for index, part in value do
			parts[index] = spell(name, part)
		end
		return `[{table.concat(parts, ", ")}]`
	end
	return if kind == "string"
		then ron.quote(value)
		elseif kind == "number" then format.number(value)
		else tostring(value)
end

local function sourcesOf(text: string, value: ron.Value): { string }?
	if not value.items then
		return nil
	end

	local sources = {}
	for index, item in value.items do
		sources[index] = string.sub(text, item.from, item.to)
	end
	return sources
end

-- Replaces a value's text. In a list or tuple only the items that differ change, so
-- the rest and any comments stay as typed.
local function rewrite(text: string, old: ron.Value, new: string): string
	local olds, news = sourcesOf(text, old), sourcesOf(new, ron.scan(new))

	if olds and news then
		-- When (x, y) becomes four numbers, each old number is replaced by a scale and offset pair.
		if #olds == 2 and #news == 4 and string.find(new, "^%(") then
			news = { `{news[1]}, {news[2]}`, `{news[3]}, {news[4]}` }
		end

		if #olds ~= #news then
			local index = 1
			while olds[index] == news[index] do
				index += 1
			end

			local nearer = if #olds > #news
				then splice.remove(text, old, index)
				else splice.insertInline(text, old, index, news[index])
			return rewrite(nearer, ron.scan(nearer, old.from), new)
		end

		for index = #olds, 1, -1 do
			text = rewrite(text, (old.items :: { ron.Item })[index].value, news[index])
		end
		return text
	end

	local before = tonumber(string.sub(text, old.from, old.to))
	local isSame = before and tonumber(new) and format.number(before) == new
	return if isSame then text else splice.replace(text, old.from, old.to, new)
end

local function addField(text: string, node: ron.Value, name: string, value: string): string
	local isMap = string.byte(text, node.open) == string.byte("{")
	local items, field = node.items :: { ron.Item }, `{if isMap then ron.quote(name) else name}: {value}`

	-- The children stay last, where they are easiest to read.
	local index = if #items > 0 and items[#items].name == "Children" then #items else #items + 1
	local neighbour = items[index - 1] or items[index]

	if neighbour and splice.hasOwnLines(text, neighbour) then
		return splice.insertLine(text, node, index, function(): splice.Piece
			return { text = field }
		end)
	end
	return splice.insertInline(text, node, index, field)
end

local function setField(text: string, node: ron.Value, name: string, value: unknown): string
	local field, index = ron.field(node, name)

	if value == fields.REMOVE then
		return if field then (splice.remove(text, node, index)) else text
	elseif field then
		return rewrite(text, field.value, spell(name, value, field.value))
	end
	return addField(text, node, name, spell(name, value))
end

local FIELD_ORDER = { Prefab = "1", Name = "2", Position = "3", AnchorPoint = "4", Size = "5" }

local function sortedNames(values: { [string]: any }): { string }
	local names = {}
	for name in values do
		table.insert(names, name)
	end

	table.sort(names, function(a: string, b: string): boolean
		return (FIELD_ORDER[a] or a) < (FIELD_ORDER[b] or b)
	end)
	return names
end

function fields.newNode(values: { [string]: any }): splice.Piece
	local parts = {}
	for index, name in sortedNames(values) do
		parts[index] = `{name}: {spell(name, values[name])}`
	end
	return { text = `({table.concat(parts, ", ")})` }
end

-- Writes `values` into the node that starts at byte `from`. `children` is as for `ron.scan`.
function fields.write(text: string, from: number, values: { [string]: any }, children: string?): string
	for _, name in sortedNames(values) do
		text = setField(text, ron.scan(text, from, children), name, values[name])
	end
	return text
end

-- Writes one attribute of the node that starts at byte `from`.
function fields.writeAttribute(text: string, from: number, name: string, value: unknown): string
	local node = ron.scan(text, from)
	local holder = ron.field(node, "Attributes")

	if not holder then
		local isRemoved = value == fields.REMOVE
		return if isRemoved
			then text
			else addField(text, node, "Attributes", `\{{ron.quote(name)}: {spell("", value)}}`)
	end

	local old = ron.field(holder.value, name)
	if value ~= fields.REMOVE then
		local spelt = spell("", value, old and old.value)
		return if old then rewrite(text, old.value, spelt) else addField(text, holder.value, name, spelt)
	elseif old and #(holder.value.items or {}) == 1 then
		return setField(text, node, "Attributes", value)
	end
	return setField(text, holder.value, name, value)
end

return fields
