--!strict
-- A list of any length, which has nodes only for the rows in view.

local check = require("../check")
local layer = require("./layer")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

-- Extra rows built beyond each edge of the view, so that focus always has one to step to.
local SPARE_ROWS = 2
-- Beyond this height, float positions are too coarse for adjacent rows to meet.
local LONGEST_CANVAS = 2 ^ 24

local FIELDS = {
	Count = props.readable(0),
	RowHeight = props.plain("number?"),
	Row = props.plain("function"),
	Cursor = props.state(0),
}

type Row = { entity: Entity, index: types.State<number> }

return function(given: types.Props): Entity
	local own, rest = props.take(given, "VirtualList", FIELDS)
	local height = check.positive(own.RowHeight or 32, "RowHeight")
	local site = check.site()

	local list =
		ui.ScrollingFrame({ { Name = "VirtualList", Style = "Well", Size = UDim2.fromOffset(280, 320) }, rest })
	local rows: { [number]: Row } = {}

	local function newRow(first: number): Row
		local index = ui.state(first)
		local entity = own.Row(index)

		if typeof(entity) ~= "Entity" then
			check.fail(`VirtualList's Row must return an entity, got {typeof(entity)}`, site)
		end
		entity.Parent, entity.Size = list, UDim2.new(1, 0, 0, height)
		return { entity = entity, index = index }
	end

	local function arrange(): ()
		local count, focused = math.max(own.Count:get() // 1, 0), Focus.Current
		if count * height > LONGEST_CANVAS then
			check.fail(`a VirtualList is limited to {LONGEST_CANVAS // height} rows of that height`, site)
		end

		list.CanvasSize = UDim2.new(1, 0, 0, count * height)
		local top, length = list.CanvasPosition.Y, list.AbsoluteSize.Y
		local first = math.max(top // height + 1 - SPARE_ROWS, 1)
		local last = if length > 0 then math.min((top + length) // height + 1 + SPARE_ROWS, count) else 0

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
				local row = table.remove(spare) or newRow(index)
				rows[index], row.entity.Position = row, UDim2.fromOffset(0, (index - 1) * height)
				row.index:set(index)
			end
		end

		for index, row in rows do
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

		local top, bottom = (cursor - 1) * height, cursor * height - list.AbsoluteSize.Y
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
		local count, page = own.Count:get(), math.max(list.AbsoluteSize.Y * 0.9 // height, 1)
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
	ui.watch(own.Count, arrange, list)
	ui.watch(own.Cursor, follow, list)
	return list
end
