--!strict
-- A stable sort of rows by one value of each.
--
-- Only the distinct values are sorted, and with no comparison function, which is several times quicker than calling
-- one. The rows are then dealt out in their first order, so those with equal values keep it.

type Key = number | string

local function toKey(value: unknown): Key?
	if type(value) == "number" then
		return if value == value then value else nil
	elseif type(value) == "boolean" then
		return if value then 1 else 0
	end
	return if value == nil then nil else string.lower(tostring(value))
end

-- Numbers come before texts, and rows with no value come last in either order.
return function<Row>(rows: { Row }, valueOf: (Row) -> unknown, isDescending: boolean): { Row }
	local keys: { Key? } = table.create(#rows)
	local counts: { [Key]: number } = {}
	local numbers: { Key }, texts: { Key } = {}, {}

	for index, row in ipairs(rows) do
		local key = toKey(valueOf(row))
		keys[index] = key

		if key then
			local count = counts[key] or 0
			counts[key] = count + 1
			if count == 0 then
				table.insert(if type(key) == "number" then numbers else texts, key)
			end
		end
	end

	table.sort(numbers)
	table.sort(texts)
	local distinct = table.move(texts, 1, #texts, #numbers + 1, numbers)

	-- Each key's count becomes the place of its next row.
	local places, free = counts, 1
	for rank = 1, #distinct do
		local key = distinct[if isDescending then #distinct + 1 - rank else rank]
		places[key], free = free, free + counts[key]
	end

	local sorted = table.clone(rows)
	for index, row in ipairs(rows) do
		local key = keys[index]
		if key then
			sorted[places[key]] = row
			places[key] += 1
		else
			sorted[free] = row
			free += 1
		end
	end
	return sorted
end
