--!strict
-- A tree of items, shown as a virtual list of its visible rows.

local VirtualList = require("./virtual_list")
local check = require("../check")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

local INDENT = 16
local CLOSED = { Vector2.new(10, 7), Vector2.new(15, 12), Vector2.new(10, 17) }
local OPEN = { Vector2.new(7, 10), Vector2.new(12, 15), Vector2.new(17, 10) }

local FIELDS = {
	Items = props.readable({}),
	Selected = props.state(nil),
	Expanded = props.state({}),
	ChildrenOf = props.plain("function?"),
	TextOf = props.plain("function?"),
	IsSelected = props.plain("function?"),
	NoTranslate = props.plain("boolean?"),
	OnActivated = props.callback,
	OnRow = props.callback,
}

type Line = { item: any, depth: number, parent: number?, hasChildren: boolean, isOpen: boolean }

local function childrenOf(item: any): { any }?
	return if type(item) == "table" then item.Children else nil
end

local function textOf(item: any): string
	return if type(item) == "table" then item.Text else tostring(item)
end

local function flatten(own: any): { Line }
	local lines, expanded, isAbove = {}, own.Expanded:get(), {}

	local function add(items: { any }, depth: number, parent: number?): ()
		for _, item in items do
			if isAbove[item] then
				check.fail("an item of a TreeView is inside itself")
			end

			local children = (own.ChildrenOf or childrenOf)(item) or {}
			local isOpen = #children > 0 and expanded[item] == true
			table.insert(
				lines,
				{ item = item, depth = depth, parent = parent, hasChildren = #children > 0, isOpen = isOpen }
			)

			if isOpen then
				isAbove[item] = true
				add(children, depth + 1, #lines)
				isAbove[item] = nil
			end
		end
	end

	add(own.Items:get(), 0, nil)
	return lines
end

return function(given: types.Props): Entity
	local own, rest = props.take(given, "TreeView", FIELDS)
	local cursor, lines = ui.state(0), ui.computed(function(): { Line }
		return flatten(own)
	end)

	local function toggle(line: Line): ()
		local expanded = table.clone(own.Expanded:get())
		expanded[line.item] = not line.isOpen or nil
		own.Expanded:set(expanded)
	end

	local function newRow(index: types.Readable<number>): Entity
		-- Remember the last line, since a row briefly outlives its line when the list shrinks.
		local known: Line = lines:get()[index:get()]
		local line = ui.computed(function(): Line
			known = lines:get()[index:get()] or known
			return known
		end)
		local item = ui.computed(function(): any
			return line:get().item
		end)

		local row = ui.Frame({
			Name = "Item",
			UIClickable = true,
			Axis = "Horizontal",
			Align = "Center",
			MarginLeft = function(): number
				return line:get().depth * INDENT
			end,
			Style = function(): string
				local isSelected = if own.IsSelected
					then own.IsSelected(item:get())
					else own.Selected:get() == item:get()
				return if isSelected then "SelectedRow" else "ListRow"
			end,
			Activated = function(): ()
				own.Selected:set(item:get())
				own.OnActivated(item:get())
			end,
			Nudged = function(dx: number): ()
				local here = line:get()
				if here.hasChildren and dx == (if here.isOpen then -1 else 1) then
					toggle(here)
				elseif dx < 0 and here.parent then
					cursor:set(here.parent)
				end
			end,
			ui.Part({
				Name = "Fold",
				Style = "Glyph",
				Size = UDim2.fromOffset(24, 24),
				Focusable = false,
				UIClickable = function(): boolean
					return line:get().hasChildren
				end,
				Points = function(): { Vector }
					return if line:get().isOpen then OPEN elseif line:get().hasChildren then CLOSED else {}
				end,
				Activated = function(): ()
					toggle(line:get())
				end,
			}),
			ui.TextLabel({
				Style = "RowText",
				SizeModeX = "Grow",
				TextOverflow = "Ellipsis",
				NoTranslate = own.NoTranslate,
				Text = function(): string
					return (own.TextOf or textOf)(item:get())
				end,
			}),
		})

		-- Left and Right keep focus on the row when they act on the tree, and
		-- otherwise move focus out of it.
		ui.watch(line, function(here: Line): ()
			row.NextLeft = if here.isOpen or here.parent then row else nil
			row.NextRight = if here.hasChildren and not here.isOpen then row else nil
		end, row)

		own.OnRow(row, item)
		return row
	end

	local list = VirtualList({
		{ Name = "TreeView", RowHeight = 28 },
		rest,
		Row = newRow,
		Cursor = cursor,
		Count = function(): number
			return #lines:get()
		end,
	})

	ui.watch(own.Selected, function(selected: unknown): ()
		for index, line in lines:get() do
			if line.item == selected then
				return cursor:set(index)
			end
		end
	end, list)
	return list
end
