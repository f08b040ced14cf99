--!strict
-- What each script costs, the dearest first.

local kit = require("../kit")
local shell = require("@shell")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local ROW_HEIGHT = 22

local function describeBytes(bytes: number): string
	return if bytes < 1e6 then string.format("%.0f kB", bytes / 1e3) else string.format("%.1f MB", bytes / 1e6)
end

local function newRow(style: string, cellOf: (column: number) -> string): Entity
	local function cell(column: number, props: Props): Entity
		return kit.text(style, function(): string
			return cellOf(column)
		end, props)
	end

	return kit.row({
		Size = UDim2.fromOffset(0, ROW_HEIGHT),
		Padding = Rect.new(6, 0, 8, 0),
		cell(1, { SizeModeX = "Grow" }),
		cell(2, { MinSize = Vector2.new(44, 0) }),
		cell(3, { MinSize = Vector2.new(64, 0), TextXAlignment = "Right" }),
		cell(4, { MinSize = Vector2.new(64, 0), TextXAlignment = "Right" }),
	})
end

-- Builds the page, which is read again whenever `tick` changes.
return function(tick: Readable<number>): Entity
	local costs = ui.computed(function(): { shell.ScriptCost }
		tick:get()
		local scripts = shell.Costs().Scripts

		table.sort(scripts, function(a: shell.ScriptCost, b: shell.ScriptCost): boolean
			return if a.Ms ~= b.Ms then a.Ms > b.Ms else a.Path .. a.Side < b.Path .. b.Side
		end)
		return scripts
	end)

	local list = widgets.VirtualList({
		Name = "Costs",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		RowHeight = ROW_HEIGHT,
		Count = function(): number
			return #costs:get()
		end,
		Row = function(index: Readable<number>): Entity
			return newRow("RowText", function(column: number): string
				local cost = costs:get()[index:get()]
				local cells = cost
					and { cost.Path, cost.Side, string.format("%.3f ms", cost.Ms), describeBytes(cost.Bytes) }

				return if cells then cells[column] else ""
			end)
		end,
	})

	return ui.Column({
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		newRow("Caption", function(column: number): string
			return ({ "File", "Side", "Each step", "Memory" })[column]
		end),
		list,
	})
end
