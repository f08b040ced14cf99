--!strict
-- A table's top row: a button that sorts by each column, and a grip on the edge between each two.

local columns = require("./columns")
local pieces = require("../pieces")
local steer = require("../steer")
local types = require("../../types")
local ui = require("../../ui")

local GRIP, STEP, INSET = 10, 8, 10
local ARROW = Vector2.new(10, 6)
local UP = { Vector2.new(1, 5), Vector2.new(5, 1), Vector2.new(9, 5) }
local DOWN = { Vector2.new(1, 1), Vector2.new(5, 5), Vector2.new(9, 1) }

-- What the header shares with the rest of its table.
export type Model = {
	columns: { columns.Column },
	shares: types.Readable<{ number }>,
	room: types.Readable<number>,
	widths: types.State<{ number }>,
	sortColumn: types.State<number>,
	isDescending: types.State<boolean>,
	isMirrored: types.Readable<boolean>,
	isResizable: boolean,
	height: number,
	text: types.Props,
	translate: (key: string) -> string,
	-- Makes Down lead from a piece to the rows.
	leadDown: (piece: Entity) -> Entity,
}

local header = {}

header.INSET = INSET

-- The size of a column's header, and of each of its cells.
function header.sizeOf(model: Model, index: number): () -> UDim2
	return function(): UDim2
		return UDim2.fromScale(model.shares:get()[index], 1)
	end
end

local function newGrip(model: Model, index: number): Entity
	local grip = ui.Part({
		pieces.PIECE,
		Name = "Grip",
		AccessibleName = function(): string
			return `{model.translate("Resize")} {model.translate(model.columns[index].title)}`
		end,
		Style = "ListRow",
		Cursor = "ResizeEW",
		UIClickable = true,
		Size = UDim2.new(0, GRIP, 1, 0),
		ui.Frame({ ui.anchor("Center"), Style = "Divider", Size = UDim2.new(0, 2, 0.6, 0) }),
	})

	local function measure(): { number }
		local widths = {}
		for column, share in model.shares:get() do
			widths[column] = share * model.room:get()
		end
		return widths
	end

	local function resize(from: { number }, rightwards: number): ()
		local travel = if model.isMirrored:get() then -rightwards else rightwards
		model.widths:set(columns.resize(model.columns, from, index, travel))
	end

	local before: { number }, from: { number }, travel = {}, {}, 0

	local function undo(): ()
		model.widths:set(before)
	end

	local function begin(): () -> ()
		before, from, travel = model.widths:get(), measure(), 0
		return undo
	end

	grip.DragStarted:Connect(begin)
	grip.DragMoved:Connect(function(dx: number): ()
		travel += dx
		resize(from, travel)
	end)
	grip.DragEnded:Connect(function(isCancelled: boolean): ()
		if isCancelled then
			undo()
		end
	end)

	steer(grip, {
		begin = begin,
		move = function(step: Vector): ()
			if step.X ~= 0 then
				resize(measure(), step.X * STEP)
			end
		end,
	})
	return model.leadDown(grip)
end

local function newTitle(model: Model, index: number, hasGrip: boolean): Entity
	local column = model.columns[index]

	local function isSorted(): boolean
		return model.sortColumn:get() == index
	end

	local title = ui.Part({
		pieces.PIECE,
		Name = "Title",
		Style = if column.isSortable then "Tab" else nil,
		Size = UDim2.new(1, if hasGrip then -GRIP else 0, 1, 0),
		Axis = "Horizontal",
		Align = "Center",
		Spacing = 4,
		-- The grip stands in for the inset at the far end, so that the title lines up with its cells.
		Padding = function(): Rect
			local far = if hasGrip then INSET - GRIP else INSET
			return if model.isMirrored:get() then Rect.new(far, 0, INSET, 0) else Rect.new(INSET, 0, far, 0)
		end,
		ui.TextLabel({
			{ Bold = true, TextOverflow = "Ellipsis", TextXAlignment = column.align },
			model.text,
			Style = "RowText",
			Text = column.title,
			SizeModeX = "Grow",
		}),
		ui.Part({
			Name = "Arrow",
			Style = "Glyph",
			Size = ARROW,
			OuterMargin = Rect.new(2, 0, 2, 0),
			Visible = isSorted,
			Points = function(): { Vector }
				return if model.isDescending:get() then DOWN else UP
			end,
		}),
	})

	if not column.isSortable then
		return title
	end

	return ui.apply(model.leadDown(title), {
		UIClickable = true,
		AccessibleName = function(): string
			local name = model.translate(column.title)
			local order = if model.isDescending:get() then "descending" else "ascending"
			return if isSorted() then `{name}, {model.translate(order)}` else name
		end,
		Activated = function(): ()
			ui.batch(function(): ()
				model.isDescending:set(isSorted() and not model.isDescending:get())
				model.sortColumn:set(index)
			end)
		end,
	})
end

-- Returns the header, and the first of its pieces that takes focus.
function header.new(model: Model): (Entity, Entity?)
	local cells, first = {}, nil

	for index, column in model.columns do
		local hasGrip = model.isResizable and index < #model.columns
		local title, grip = newTitle(model, index, hasGrip), if hasGrip then newGrip(model, index) else nil

		first = first or if column.isSortable then title else grip
		cells[index] = ui.Part({
			Name = "Column",
			AccessibleRole = "ColumnHeader",
			AccessibleName = column.title,
			Size = header.sizeOf(model, index),
			Axis = "Horizontal",
			title,
			grip,
		})
	end

	local row = ui.Part({
		Name = "Header",
		AccessibleRole = "Row",
		AccessibleIndex = 1,
		Size = UDim2.new(1, 0, 0, model.height),
		Axis = "Horizontal",
		cells,
	})
	return row, first
end

return header
