--!strict
-- Each function sets a scene of `count` rows up, and returns the work to be timed.

type Work = () -> ()

local function newList(settings: { [string]: any }?): Entity
	local list = Instance.new("ScrollingFrame", screen)
	list.Size, list.Axis = UDim2.fromOffset(600, 700), "Vertical"

	for name, value in settings or {} do
		list[name] = value
	end
	return list
end

local function addRow(list: Entity, index: number): Entity
	local row = Instance.new("TextLabel", list)
	row.Text = `Row {index}`
	return row
end

local function newRows(count: number): { Entity }
	local list, rows = newList(), {}
	for index = 1, count do
		rows[index] = addRow(list, index)
	end
	return rows
end

local function appendTo(list: Entity, count: number): Work
	return function(): ()
		for index = 1, count do
			assert(addRow(list, index).AbsoluteSize.Y > 0, "the row is laid out")
		end
	end
end

local scaling = {}

function scaling.append(count: number): Work
	return appendTo(newList(), count)
end

function scaling.wrap(count: number): Work
	return appendTo(newList({ Axis = "Horizontal", Wrap = true }), count)
end

function scaling.justify(count: number): Work
	return appendTo(newList({ Justify = "End" }), count)
end

function scaling.destroy(count: number): Work
	local rows = newRows(count)

	return function(): ()
		for _, row in rows do
			row:Destroy()
		end
	end
end

function scaling.relabel(count: number): Work
	local rows = newRows(count)

	return function(): ()
		for index, row in rows do
			row.Text = `Changed {index}`
		end
	end
end

function scaling.replicate(count: number): Work
	return function(): ()
		newRows(count)
	end
end

return scaling
