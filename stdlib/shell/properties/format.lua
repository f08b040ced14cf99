--!strict
-- Properties' values as the texts of one or more boxes, and back.

export type Format = {
	show: (value: any) -> { string },
	-- Parses the texts. On failure it returns nil and a description of what it expected.
	read: (texts: { string }) -> (any, string?),
	boxes: number,
}

local format = {}

-- Formats a number to seven significant digits, about all that a property's float holds.
function format.number(value: number): string
	return if value % 1 == 0 and math.abs(value) < 2 ^ 53
		then string.format("%d", value)
		else string.format("%.7g", value)
end

-- Parses a number. A comma counts as a decimal point, unless it might be a thousands separator.
local function toNumber(text: string): number?
	local number = if string.find(text, "[1-9]%d*,%d%d%d%s*$") then nil else tonumber((string.gsub(text, ",", ".")))
	return if number and math.abs(number) < math.huge then number else nil
end

local function toNumbers(texts: { string }): { number }?
	local numbers = {}
	for index, text in texts do
		local number = toNumber(text)
		if not number then
			return nil
		end
		numbers[index] = number
	end
	return numbers
end

-- Parses numbers that are parted by spaces, each of which may have a comma before it.
local function toList(text: string): { number }?
	local words = {}
	for word in string.gmatch((string.gsub(text, ",%s+", " ")), "%S+") do
		table.insert(words, word)
	end
	return toNumbers(words)
end

local function showAll(...: number): { string }
	local texts = {}
	for index, number in { ... } do
		texts[index] = format.number(number)
	end
	return texts
end

function format.hex(color: Vector): string
	local bytes = vector.floor(vector.clamp(color, Vector3.zero, Vector3.one) * 255 + Vector3.one / 2)
	return string.format("#%02x%02x%02x", bytes.X, bytes.Y, bytes.Z)
end

local function showLength(length: UDim): string
	local share, pixels = format.number(length.Scale * 100) .. "%", format.number(math.abs(length.Offset))

	if length.Scale == 0 then
		return format.number(length.Offset)
	end
	return if length.Offset == 0 then share else `{share} {if length.Offset < 0 then "-" else "+"} {pixels}`
end

-- Parses a sum of pixels and percentages, such as "50% - 8" or "120 + 16".
local function toLength(text: string): UDim?
	local scale, offset, isEmpty = 0, 0, true
	local bare = string.gsub(string.gsub(string.lower(text), "px", ""), "%s", "")

	local function takeTerm(digits: string, percent: string): string?
		local number = toNumber(digits)
		if number then
			scale += if percent == "%" then number / 100 else 0
			offset += if percent == "%" then 0 else number
		end
		isEmpty = false
		return number and ""
	end

	-- Luau's type for gsub allows its callback only one capture.
	local rest = string.gsub(bare, "([+-]?[%d.,]+)(%%?)", takeTerm :: any)
	return if rest == "" and not isEmpty and not string.find(text, "%d%s+%d") then UDim.new(scale, offset) else nil
end

local function numbers(boxes: number, show: (any) -> { string }, make: (...number) -> any): Format
	local function read(texts: { string }): (any, string?)
		local parts = toNumbers(texts)
		return parts and make(table.unpack(parts)), "a number"
	end
	return { boxes = boxes, show = show, read = read }
end

local function oneBox(show: (any) -> string, read: (string) -> (any, string?)): Format
	return {
		boxes = 1,
		show = function(value: any): { string }
			return { show(value) }
		end,
		read = function(texts: { string }): (any, string?)
			return read(texts[1])
		end,
	}
end

local number = numbers(1, showAll, tonumber)
local plain = oneBox(tostring, tostring)

format.image = oneBox(function(path: string): string
	return if path == "0" then "" else path
end, tostring)

format.of = {
	Number = number,
	Range = number,
	Whole = number,
	String = plain,
	Entity = plain,

	Vector2 = numbers(2, function(value: Vector): { string }
		return showAll(value.X, value.Y)
	end, Vector2.new),

	Vector3 = numbers(3, function(value: Vector): { string }
		return showAll(value.X, value.Y, value.Z)
	end, Vector3.new),

	UDim2 = {
		boxes = 2,
		show = function(value: UDim2): { string }
			return { showLength(value.X), showLength(value.Y) }
		end,
		read = function(texts: { string }): (any, string?)
			local x, y = toLength(texts[1]), toLength(texts[2])
			return x and y and UDim2.new(x, y), "pixels, a percentage or both, such as 50% - 8"
		end,
	},

	Sides = oneBox(function(value: Rect): string
		local isEven = value.Min == value.Max and value.Min.X == value.Min.Y
		return table.concat(
			showAll(value.Min.X, value.Min.Y, value.Max.X, value.Max.Y),
			" ",
			1,
			if isEven then 1 else 4
		)
	end, function(text: string): (any, string?)
		local parts = toList(text)
		local value = parts
			and (if #parts == 1 then parts[1] elseif #parts == 4 then Rect.new(table.unpack(parts)) else nil)
		return value, "one number, or four: left, top, right and bottom"
	end),

	Factor = oneBox(function(value: number | Vector): string
		return if type(value) == "number" then format.number(value) else table.concat(showAll(value.X, value.Y), " ")
	end, function(text: string): (any, string?)
		local parts = toList(text) or {}
		local value: any = if #parts == 2 then Vector2.new(parts[1], parts[2]) elseif #parts == 1 then parts[1] else nil
		return value, "one number, or two: across and down"
	end),

	-- These are whole, so a comma is never a decimal point.
	Numbers = oneBox(function(values: { number }): string
		return table.concat(values, " ")
	end, function(text: string): (any, string?)
		return toList((string.gsub(text, ",", " "))), "whole numbers, such as 1 2 5"
	end),

	Vectors = oneBox(function(points: { Vector }): string
		local texts = {}
		for index, point in points do
			texts[index] = table.concat(showAll(point.X, point.Y), " ")
		end
		return table.concat(texts, " | ")
	end, function(text: string): (any, string?)
		local points = {}
		for part in string.gmatch(text, "[^|]+") do
			local pair = toList(part)
			if not pair or #pair ~= 2 then
				return nil, "points, such as 0 0 | 32 0 | 16 -24"
			end
			table.insert(points, Vector2.new(pair[1], pair[2]))
		end
		return points
	end),

	Color = oneBox(format.hex, function(text: string): (any, string?)
		local isColor, color = pcall(Color3.fromHex, (string.gsub(text, "%s", "")))
		return if isColor then color else nil, "a colour such as #ffc66d"
	end),

	Text = oneBox(function(text: string): string
		return (string.gsub(text, "\n", "↵"))
	end, function(text: string): (any, string?)
		return (string.gsub(text, "↵", "\n"))
	end),

	Strings = oneBox(function(texts: { string }): string
		return table.concat(texts, " | ")
	end, function(text: string): (any, string?)
		local texts = {}
		for part in string.gmatch(text, "[^|]+") do
			table.insert(texts, string.match(part, "%S.*%S") or string.match(part, "%S"))
		end
		return texts
	end),
} :: { [string]: Format }

local TYPES_OF = {
	Number = { "number" },
	Range = { "number" },
	Whole = { "number" },
	Factor = { "number", "vector" },
	Vector2 = { "vector" },
	Vector3 = { "vector" },
	Color = { "vector" },
	Sides = { "Rect" },
}

-- Whether a property of a type can hold a value. One name has a type for each kind of entity, so a control
-- may be given the value of a kind that it is not for.
function format.holds(propertyType: string, value: unknown): boolean
	local types = TYPES_OF[propertyType]

	if types then
		return table.find(types, typeof(value)) ~= nil
	end
	return value ~= nil and not (propertyType == "UDim2" and type(value) == "vector")
end

return format
