--!strict
-- A value as a short text, with what its tables hold.

local SHOWN_ITEMS = 12
local SHOWN_DEPTH = 3

local function show(value: any, depth: number?): string
	local level = depth or 0

	if type(value) == "string" then
		return string.format("%q", value)
	elseif type(value) == "vector" then
		return `({value})`
	elseif type(value) ~= "table" or getmetatable(value) == "locked" then
		return tostring(value)
	elseif level == SHOWN_DEPTH then
		return "{...}"
	end

	local items = {}
	for key, item in next, value do
		if #items == SHOWN_ITEMS then
			table.insert(items, "...")
			break
		end

		local label = if key == #items + 1 then "" elseif type(key) == "string" then `{key} = ` else `[{key}] = `
		table.insert(items, label .. show(item, level + 1))
	end

	return `\{{table.concat(items, ", ")}}`
end

return show
