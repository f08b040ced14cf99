--!strict
-- Rows of data under headers that sort them, shown as a virtual list.

local VirtualList = require("./virtual_list")
local build = require("../ui/build")
local check = require("../check")
local columns = require("@self/columns")
local direction = require("../ui/direction")
local header = require("@self/header")
local layer = require("./layer")
local pieces = require("./pieces")
local props = require("./props")
local sort = require("@self/sort")
local translator = require("./translator")
local types = require("../types")
local ui = require("../ui")

local ROW_HEIGHT, HEADER_EXTRA = 28, 4
local TRIGGERS = { PadL2 = -1, PadR2 = 1 }
local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.1
-- A held trigger goes this much further on each repeat, up to a share of all the rows.
local ACCELERATION, LONGEST_LEAP = 1.25, 1 / 25

local OF_THE_LIST =
	{ "Spacing", "CanvasPosition", "ScrollBarThickness", "ScrollBarColor3", "ScrollBarImage", "SmoothScrolling" }

-- stylua: ignore
local OF_A_LAYOUT = {
	"Axis", "Align", "Justify", "Wrap", "CellSize", "CellPadding", "CanvasSize",
}

local FIELDS = {
	Columns = props.plain("table"),
	Rows = props.readable({}),
	Selected = props.state(nil),
	SortColumn = props.state(0),
	Descending = props.state(false),
	Widths = props.state({}),
	Cursor = props.state(0),
	Resizable = props.plain("boolean?"),
	RowHeight = props.plain("number?"),
	OnActivated = props.callback,
	OnRow = props.callback,
}

local function newCell(model: header.Model, index: number, item: types.Readable<unknown>, site: string): Entity
	local column = model.columns[index]
	local cell = {
		Name = "Cell",
		AccessibleRole = "Cell",
		Size = header.sizeOf(model, index),
		Padding = Rect.new(header.INSET, 0, header.INSET, 0),
	}

	if column.cell then
		local content = column.cell(item)
		if typeof(content) ~= "Entity" then
			check.fail(`the Cell of column {index} must return an entity, got {typeof(content)}`, site)
		end
		return ui.Row({ cell, Justify = column.align, ClipsDescendants = true, content })
	end

	return ui.TextLabel({
		{ NoTranslate = true, TextOverflow = "Ellipsis", TextXAlignment = column.align, TextYAlignment = "Center" },
		model.text,
		cell,
		Style = "RowText",
		Text = function(): string
			return column.textOf(item:get())
		end,
	})
end

-- A pad has no Page or End keys, so its triggers turn the pages, faster the longer they are held.
local function pageByTriggers(list: Entity, height: number, cursor: types.State<number>, count: () -> number): ()
	local holding: thread? = nil

	layer.whileAlive(list, Input.InputBegan, function(name: string): ()
		if not TRIGGERS[name] then
			return
		end

		local page = math.max(list.AbsoluteSize.Y * 0.9 // height, 1)
		local leap, delay = page, FIRST_REPEAT
		holding = coroutine.running()

		while count() > 0 and layer.holds(list, Focus.Current) do
			cursor:set(math.clamp(cursor:get() + TRIGGERS[name] * math.floor(leap), 1, count()))
			task.waitReal(delay)
			leap, delay = math.max(math.min(leap * ACCELERATION, count() * LONGEST_LEAP), page), NEXT_REPEAT

			if not (list:IsAlive() and Input.IsHeld(name) and holding == coroutine.running()) then
				break
			end
		end
	end)
end

return function(given: types.Props): Entity
	local own, rest, children = props.take(given, "Table", FIELDS)
	local text, ofTheList = props.move(rest, build.TEXT), props.move(rest, OF_THE_LIST)
	check.unused(rest, { "Row", "Count" }, "Table", "its rows come from Rows, and OnRow can add to them")
	check.unused(rest, OF_A_LAYOUT, "Table", "it places its own rows and columns")
	props.move(rest, { "Row", "Count", table.unpack(OF_A_LAYOUT) })

	local all, site, flow = columns.read(own.Columns), check.site(), direction.new()
	local height = check.positive(own.RowHeight or ROW_HEIGHT, "RowHeight")
	local translate, followLanguage = translator()
	local cursor: types.State<number>, room = own.Cursor, ui.state(0)

	if own.SortColumn:get() ~= 0 and not all[own.SortColumn:get()] then
		check.warn(`Table has no column {own.SortColumn:get()} to be its SortColumn; they count from 1`)
	end

	local items = ui.computed(function(): { unknown }
		local rows, column = check.type(own.Rows:get(), "table", "Table's Rows"), all[own.SortColumn:get()]
		return if column then sort(rows, column.valueOf, own.Descending:get()) else rows
	end)
	local count = ui.computed(function(): number
		return #items:get()
	end)

	local list: Entity
	local places: { [Entity]: types.Readable<number> } = {}

	-- Focuses the cursor's row if it is in view, and otherwise the first that is.
	local function enterRows(): ()
		local top, bottom = list.CanvasPosition.Y, list.CanvasPosition.Y + list.AbsoluteSize.Y
		local best: Entity? = nil

		for row, place in places do
			local middle = row.Position.Y.Offset + height / 2
			if middle >= top and middle <= bottom then
				if place:get() == cursor:get() then
					best = row
					break
				elseif not best or place:get() < places[best]:get() then
					best = row
				end
			end
		end

		if best then
			best:CaptureFocus()
		end
	end

	local function leadDown(piece: Entity): Entity
		return ui.apply(piece, {
			NextDown = function(): Entity?
				return if count:get() > 0 then piece else nil
			end,
			Nudged = function(_: number, dy: number): ()
				if dy > 0 then
					enterRows()
				end
			end,
		})
	end

	local model: header.Model = {
		columns = all,
		shares = ui.computed(function(): { number }
			return columns.share(all, own.Widths:get(), room:get())
		end),
		room = room,
		widths = own.Widths,
		sortColumn = own.SortColumn,
		isDescending = own.Descending,
		isMirrored = flow.isMirrored,
		isResizable = own.Resizable ~= false,
		height = height + HEADER_EXTRA,
		text = text,
		translate = translate,
		leadDown = leadDown,
	}
	local titles, firstTitle = header.new(model)

	local function newRow(place: types.Readable<number>): Entity
		-- Remember the last item, since a row briefly outlives its item when the list shrinks.
		local known: unknown = nil
		local item = ui.computed(function(): unknown
			known = items:get()[place:get()] or known
			return known
		end)

		local cells = {}
		for index in all do
			cells[index] = newCell(model, index, item, site)
		end

		local row = ui.Frame({
			pieces.PIECE,
			Name = "Row",
			AccessibleRole = "Row",
			AccessibleIndex = function(): number
				return place:get() + 1
			end,
			UIClickable = true,
			Axis = "Horizontal",
			Style = function(): string
				return if own.Selected:get() == item:get() then "SelectedRow" else "ListRow"
			end,
			-- The header may be thousands of rows up, so going back past a row's start leads to it too.
			NextLeft = flow.pick(firstTitle, nil),
			NextRight = flow.pick(nil, firstTitle),
			NextUp = function(): Entity?
				return if place:get() == 1 then firstTitle else nil
			end,
			Activated = function(): ()
				local chosen = item:get()
				own.Selected:set(chosen)
				own.OnActivated(chosen)
			end,
			cells,
		})

		places[row] = place
		row.Destroying:Once(function(): ()
			places[row] = nil
		end)

		own.OnRow(row, item)
		return row
	end

	list = VirtualList({
		ofTheList,
		Name = "Rows",
		AccessibleRole = "RowGroup",
		Style = "",
		BackgroundTransparency = 1,
		Size = UDim2.fromScale(1, 0),
		SizeModeY = "Grow",
		RowHeight = height,
		Row = newRow,
		Count = count,
		Cursor = cursor,
	})

	local node = ui.Frame({
		{ Name = "Table", Style = "Well", Size = UDim2.fromOffset(480, 320), Padding = 3 },
		rest,
		Axis = "Vertical",
		AccessibleRole = "Table",
		AccessibleCount = function(): number
			return count:get() + 1
		end,
		titles,
		ui.Frame({ Style = "Divider", Size = UDim2.new(1, 0, 0, 1), OuterMargin = Rect.new(0, 2, 0, 2) }),
		list,
		children,
	})

	ui.watch(ui.property(list, "AbsoluteSize"), function(size: Vector): ()
		room:set(size.X)
	end, node)

	local function findSelected(): number?
		local selected = own.Selected:get()
		return if selected == nil then nil else table.find(items:get(), selected)
	end

	ui.watch(own.Selected, function(): ()
		cursor:set(findSelected() or cursor:get())
	end, node)

	-- A new order is shown from its top, or else round the selected row.
	local isBuilt = false
	ui.watch(function(): number
		return own.SortColumn:get() * if own.Descending:get() then -1 else 1
	end, function(): ()
		if isBuilt then
			cursor:set(0)
			cursor:set(findSelected() or math.min(count:get(), 1))
		end
	end, node)
	isBuilt = true

	pageByTriggers(list, height, cursor, function(): number
		return count:get()
	end)
	followLanguage(node)
	return pieces.own(flow.follow(node))
end
