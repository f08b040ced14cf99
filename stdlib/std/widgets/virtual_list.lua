--!strict
-- A list of any length, which has nodes only for the rows in view.

local build = require("../ui/build")
local check = require("../check")
local layer = require("./layer")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

-- Extra rows built beyond each edge of the view, so that focus always has one to step to.
local SPARE_ROWS = 2
-- Beyond this height, float positions are too coarse for adjacent rows to meet.
local LONGEST_CANVAS = 2 ^ 24

-- These make a node lay its children out, and so move the rows from their places on the canvas.
-- stylua: ignore
local OF_A_LAYOUT = {
	"Axis", "Align", "Justify", "Wrap", "MarginLeft", "MarginTop", "MarginRight", "MarginBottom",
	"Columns", "CellSize", "CellPadding",
}

local FIELDS = {
	Spacing = props.readable(0),
	Count = props.readable(0),
	RowHeight = props.plain("number?"),
	Row = props.plain("function"),
	Cursor = props.state(0),
}

type Row = { entity: Entity, index: types.State<number> }

return function(given: types.Props): Entity
	local own, rest, children = props.take(given, "VirtualList", FIELDS)
	local height = check.positive(own.RowHeight or 32, "RowHeight")
	local site = check.site()

	-- The rows already run downwards.
	if rest.Axis == "Vertical" then
		rest.Axis = nil
	end
	check.unused(rest, OF_A_LAYOUT, "VirtualList", "it places its own rows, by RowHeight, Spacing and Padding")
	check.unused(rest, { "CanvasSize" }, "VirtualList", "the canvas fits the rows")
	check.unused(rest, build.TEXT, "VirtualList", "give it to the nodes that Row builds")

	local list = ui.ScrollingFrame({
		{ Name = "VirtualList", Style = "Well", Size = UDim2.fromOffset(280, 320) },
		rest,
		children,
	})
	local rows: { [number]: Row } = {}

	-- The distance from one row's top to the next's.
	local function getPitch(): number
		return math.max(height + own.Spacing:get(), 1)
	end

	-- The canvas's height down to the bottom of a row, with the padding above and below.
	local function reachOf(index: number): number
		local padding = list.Padding.Min.Y + list.Padding.Max.Y
		return padding + if index > 0 then (index - 1) * getPitch() + height else 0
	end

	local function newRow(first: number): Row
		local index = ui.state(first)
		local entity = own.Row(index)

		if typeof(entity) ~= "Entity" then
			check.fail(`VirtualList's Row must return an entity, got {typeof(entity)}`, site)
		end
		entity.Parent, entity.Size = list, UDim2.new(1, 0, 0, height)
		entity.SizeModeX, entity.SizeModeY = "Fixed", "Fixed"
		return { entity = entity, index = index }
	end

	local function arrange(): ()
		local count, focused = math.max(own.Count:get() // 1, 0), Focus.Current
		if count * height > LONGEST_CANVAS then
			check.fail(`a VirtualList is limited to {LONGEST_CANVAS // height} rows of that height`, site)
		end

		list.CanvasSize = UDim2.new(1, 0, 0, reachOf(count))
		local top, length, pitch = list.CanvasPosition.Y - list.Padding.Min.Y, list.AbsoluteSize.Y, getPitch()
		local first = math.max(top // pitch + 1 - SPARE_ROWS, 1)
		local last = if length > 0 then math.min((top + length) // pitch + 1 + SPARE_ROWS, count) else 0

		-- The focused row is never recycled, even when it is scrolled out of view.
		local spare = {}
		for index, row in rows do
			if index > count or (index < first or index > last) and not layer.holds(row.entity, focused) then
				rows[index] = nil
				table.insert(spare, row)
			end
		end

		for index = first, last do
			if not rows[index] then
				local row: Row = table.remove(spare) or newRow(index)
				rows[index] = row
				row.index:set(index)
			end
		end

		for index, row in rows do
			row.entity.Position = UDim2.fromOffset(0, (index - 1) * pitch)
			row.entity.LayoutOrder = math.clamp(index - first, -1, 32767)
		end
		for _, row in spare do
			row.entity:Destroy()
		end
	end

	-- A list has no height until it shows, so scrolling to the cursor is deferred until then.
	local isCursorOwed = false

	local function follow(cursor: number): ()
		isCursorOwed = list.AbsoluteSize.Y == 0
		if cursor < 1 or cursor > own.Count:get() or isCursorOwed then
			return
		end

		local top, bottom = (cursor - 1) * getPitch(), reachOf(cursor) - list.AbsoluteSize.Y
		list.CanvasPosition = Vector2.new(0, math.min(math.max(list.CanvasPosition.Y, bottom), top))
		arrange()

		local row, focused = rows[cursor], Focus.Current
		if row and layer.holds(list, focused) and not layer.holds(row.entity, focused) then
			row.entity:CaptureFocus()
		end
	end

	layer.whileAlive(list, Focus.Changed, function(focused: Entity?): ()
		for index, row in rows do
			if layer.holds(row.entity, focused) then
				return own.Cursor:set(index)
			end
		end
	end)

	-- Home, End, PageUp and PageDown scroll any frame. In this list they move the focus too.
	layer.whileAlive(list, Input.InputBegan, function(name: string): ()
		local count, page = own.Count:get(), math.max(list.AbsoluteSize.Y * 0.9 // getPitch(), 1)
		local travel = ({ Home = -count, End = count, PageUp = -page, PageDown = page })[name]
		local focused = Focus.Current

		if
			travel
			and count > 0
			and layer.holds(list, focused)
			and not (focused :: Entity):HasComponent("UITextInput")
		then
			own.Cursor:set(math.clamp(own.Cursor:get() + travel, 1, count))
		end
	end)

	list:GetPropertyChangedSignal("CanvasPosition"):Connect(arrange)
	list:GetPropertyChangedSignal("AbsoluteSize"):Connect(function(): ()
		arrange()
		if isCursorOwed then
			follow(own.Cursor:get())
		end
	end)
	list:GetPropertyChangedSignal("Padding"):Connect(arrange)
	ui.watch(function(): { number }
		return { own.Count:get(), own.Spacing:get() }
	end, arrange, list)
	ui.watch(own.Cursor, follow, list)
	return list
end
