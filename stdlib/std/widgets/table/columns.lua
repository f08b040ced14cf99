--!strict
-- A table's columns: what each shows of a row, and how they share the table's width.

local check = require("../../check")
local types = require("../../types")

local MIN_WIDTH = 48

local FIELDS = {
	Title = "string?",
	Key = "any",
	Value = "function?",
	Format = "function?",
	Cell = "function?",
	Width = "number?",
	MinWidth = "number?",
	Align = "string?",
	Sortable = "boolean?",
}
local ALIGNMENTS: { [string]: Alignment } = { Start = "Start", Center = "Center", End = "End" }

export type Alignment = "Start" | "Center" | "End"
export type Column = {
	title: string,
	valueOf: (row: any) -> unknown,
	textOf: (row: unknown) -> string,
	cell: ((row: types.Readable<any>) -> Entity)?,
	width: number?,
	minWidth: number,
	align: Alignment,
	isSortable: boolean,
}

local columns = {}

local function toText(value: unknown): string
	if type(value) == "number" and value % 1 ~= 0 then
		return string.format("%.10g", value)
	end
	return if value == nil then "" else tostring(value)
end

local function readOne(given: unknown, index: number): Column
	local what = `column {index} of Table`
	local column: types.TableColumn =
		check.fields(if type(given) == "string" then { Title = given } else given, FIELDS, what)
	local key, format = column.Key or column.Title or index, column.Format

	local valueOf: (row: any) -> unknown = column.Value
		or function(row: any): unknown
			if type(row) ~= "table" and typeof(row) ~= "Entity" then
				check.fail(`{what} needs a Value function, since a row is a {typeof(row)}`)
			end
			local value = row[key]
			return if value == nil and not column.Key and type(row) == "table" then row[index] else value
		end

	return {
		title = column.Title or "",
		valueOf = valueOf,
		textOf = function(row: unknown): string
			local value = valueOf(row)
			return toText(if format then format(value, row) else value)
		end,
		cell = column.Cell,
		width = if column.Width then check.positive(column.Width, `{what}'s Width`) else nil,
		minWidth = check.positive(
			column.MinWidth or math.min(column.Width or MIN_WIDTH, MIN_WIDTH),
			`{what}'s MinWidth`
		),
		align = check.choice(column.Align or "Start", ALIGNMENTS, `{what}'s Align`) :: Alignment,
		isSortable = column.Sortable ~= false,
	}
end

function columns.read(given: { unknown }): { Column }
	if #given == 0 then
		check.fail("Table needs Columns: a plain list of at least one")
	end

	local all = {}
	for index, column in ipairs(given) do
		all[index] = readOne(column, index)
	end
	return all
end

-- Each column's share of a table that is `room` pixels wide. `chosen` has the widths that the player has set.
function columns.share(all: { Column }, chosen: { number }, room: number): { number }
	local widths, total, least, flexible = {}, 0, 0, {}
	for index, column in all do
		local width = chosen[index] or column.width
		widths[index] = math.max(width or 0, column.minWidth)
		total, least = total + widths[index], least + column.minWidth

		if not width then
			table.insert(flexible, index)
		end
	end

	if total < room and #flexible > 0 then
		for _, index in flexible do
			widths[index] += (room - total) / #flexible
		end
		total = room
	elseif total > room and total > least then
		local kept = math.max(room - least, 0) / (total - least)
		for index, column in all do
			widths[index] = column.minWidth + (widths[index] - column.minWidth) * kept
		end
		total = math.max(room, least)
	end

	for index, width in widths do
		widths[index] = width / total
	end
	return widths
end

-- The widths once the edge after a column has moved by `travel`. The columns beyond it give way, nearest first.
function columns.resize(all: { Column }, from: { number }, index: number, travel: number): { number }
	local widths = table.clone(from)
	local wanted = math.max(travel, math.min(all[index].minWidth - from[index], 0))

	for other = index + 1, #all do
		local taken = math.min(wanted, math.max(from[other] - all[other].minWidth, 0))
		widths[other] -= taken
		widths[index] += taken
		wanted -= taken
	end
	return widths
end

return columns
