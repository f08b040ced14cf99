--!strict
-- Serialises a theme as the text of a theme file.

local color = require("./color")

local function number(value: number): string
	return string.format("%.6g", value)
end

local function tuple(...: number): string
	local parts = {}
	for index, part in { ... } do
		parts[index] = number(part)
	end
	return `({table.concat(parts, ", ")})`
end

local function quote(text: string): string
	local escaped = string.gsub(text, '[%c"\\]', function(character: string): string
		return string.format("\\u{%x}", string.byte(character))
	end)
	return `"{escaped}"`
end

local function sortedKeys(map: { [any]: any }): { any }
	local keys = {}
	for key in map do
		table.insert(keys, key)
	end

	table.sort(keys)
	return keys
end

local function spell(name: string, value: any): string
	local kind = typeof(value)

	if kind == "vector" then
		return if string.find(name, "Color3$") then quote(color.toHex(value)) else tuple(value.X, value.Y)
	elseif kind == "UDim2" then
		return tuple(value.X.Scale, value.X.Offset, value.Y.Scale, value.Y.Offset)
	elseif kind == "Rect" then
		return tuple(value.Min.X, value.Min.Y, value.Max.X, value.Max.Y)
	elseif kind == "table" then
		local parts, isArray = {}, value[1] ~= nil or next(value) == nil and name ~= ""

		for index, key in sortedKeys(value) do
			parts[index] = if isArray then spell(name, value[key]) else `{key}: {spell(key, value[key])}`
		end
		return string.format(if isArray then "[%s]" else "(%s)", table.concat(parts, ", "))
	end
	return if kind == "string" then quote(value) elseif kind == "number" then number(value) else tostring(value)
end

return function(styles: { [string]: any }, base: string): string
	local lines = { "{", `  "Extends": {quote(base)},` }

	for _, name in sortedKeys(styles) do
		table.insert(lines, `  {quote(name)}: {spell("", styles[name])},`)
	end
	return table.concat(lines, "\n") .. "\n}\n"
end
