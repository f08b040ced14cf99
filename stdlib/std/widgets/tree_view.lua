--!strict
-- A tree of items, shown as a virtual list of its visible rows.

local VirtualList = require("./virtual_list")
local build = require("../ui/build")
local check = require("../check")
local direction = require("../ui/direction")
local pieces = require("./pieces")
local props = require("./props")
local reactive = require("../ui/reactive")
local types = require("../types")
local ui = require("../ui")

local INDENT, FOLD, ROW_HEIGHT = 16, 24, 28

local FIELDS = {
	Items = props.readable({}),
	Selected = props.state(nil),
	Expanded = props.state({}),
	ChildrenOf = props.plain("function?"),
	TextOf = props.plain("function?"),
	IsSelected = props.plain("function?"),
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
	local own, rest, children = props.take(given, "TreeView", FIELDS)
	local text, flow = props.move(rest, build.TEXT), direction.new()
	check.unused(rest, { "Row", "Count" }, "TreeView", "its rows come from Items, and OnRow can add to them")

	local cursor = if reactive.isState(rest.Cursor) then rest.Cursor else ui.state(tonumber(rest.Cursor) or 0)
	local lines = ui.computed(function(): { Line }
		return flatten(own)
	end)

	-- An arrow taller than its row would take clicks from the row above.
	local foldHeight = math.min(tonumber(rest.RowHeight) or ROW_HEIGHT, FOLD)
	local middle = Vector2.new(FOLD, foldHeight) / 2
	local closed = { middle + Vector2.new(-2, -5), middle + Vector2.new(3, 0), middle + Vector2.new(-2, 5) }
	local open = { middle + Vector2.new(-5, -2), middle + Vector2.new(0, 3), middle + Vector2.new(5, -2) }
	local closedMirrored = direction.reflect(closed, FOLD)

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
			pieces.PIECE,
			Name = "Item",
			UIClickable = true,
			Axis = "Horizontal",
			Align = "Center",
			MarginLeft = function(): number
				return if flow.isMirrored:get() then 0 else line:get().depth * INDENT
			end,
			MarginRight = function(): number
				return if flow.isMirrored:get() then line:get().depth * INDENT else 0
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
				local here, inwards = line:get(), if flow.isMirrored:get() then -dx else dx
				if here.hasChildren and inwards == (if here.isOpen then -1 else 1) then
					toggle(here)
				elseif inwards < 0 and here.parent then
					cursor:set(here.parent)
				end
			end,
			ui.Part({
				Name = "Fold",
				Style = "Glyph",
				Size = UDim2.fromOffset(FOLD, foldHeight),
				Focusable = false,
				UIClickable = function(): boolean
					return line:get().hasChildren
				end,
				Points = function(): { Vector }
					local shut = if flow.isMirrored:get() then closedMirrored else closed
					return if line:get().isOpen then open elseif line:get().hasChildren then shut else {}
				end,
				Activated = function(): ()
					toggle(line:get())
				end,
			}),
			ui.TextLabel({
				{ TextOverflow = "Ellipsis", TextXAlignment = flow.alignment },
				text,
				Style = "RowText",
				SizeModeX = "Grow",
				Text = function(): string
					return (own.TextOf or textOf)(item:get())
				end,
			}),
		})

		-- Left and Right keep focus on the row when they act on the tree, and
		-- otherwise move focus out of it.
		ui.watch(function(): { Entity? }
			local here = line:get()
			local outwards = if here.isOpen or here.parent then row else nil
			local inwards = if here.hasChildren and not here.isOpen then row else nil
			return if flow.isMirrored:get() then { inwards, outwards } else { outwards, inwards }
		end, function(neighbours: { Entity? }): ()
			row.NextLeft, row.NextRight = neighbours[1], neighbours[2]
		end, row)

		own.OnRow(row, item)
		return row
	end

	local list = VirtualList({
		{ Name = "TreeView", RowHeight = ROW_HEIGHT },
		rest,
		children,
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
	return pieces.own(flow.follow(list))
end
