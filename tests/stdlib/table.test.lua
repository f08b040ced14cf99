local drive = require("./drive")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local function crew()
	return {
		{ Name = "cid", Level = 10 },
		{ Name = "Ann", Level = 9 },
		{ Name = "Dee" },
		{ Name = "Bo", Level = 10 },
		{ Name = "Eve", Level = 9 },
	}
end

local function many(count)
	local rows = table.create(count)
	for index = 1, count do
		rows[index] = { Name = `n{index}`, Level = index * 7919 % 1000 }
	end
	return rows
end

-- Its rows are 600 wide, and ten are in view.
local function newTable(props)
	local node = widgets.Table({
		{ Parent = screen, Size = UDim2.fromOffset(606, 323), Columns = { "Name", "Level" }, Rows = crew() },
		props,
	})
	test.step(2)
	return node
end

local function headers()
	return test.find("Header"):GetChildren()
end

local function titleOf(column)
	return headers()[column]:FindFirstChild("Title")
end

local function gripOf(column)
	return headers()[column]:FindFirstChild("Grip")
end

local function rowsInOrder()
	local rows = test.find("Rows"):GetChildren()
	table.sort(rows, function(a, b)
		return a.AbsolutePosition.Y < b.AbsolutePosition.Y
	end)
	return rows
end

local function nameIn(row)
	return row:GetChildren()[1].Text
end

local function names()
	local all = {}
	for index, row in rowsInOrder() do
		all[index] = nameIn(row)
	end
	return table.concat(all, " ")
end

local function widthsOf(cells)
	local widths = {}
	for index, cell in cells do
		widths[index] = math.round(cell.AbsoluteSize.X)
	end
	return widths
end

test.case("a click on a header sorts, ties keep their order both ways, and a missing value comes last", function()
	local rows = crew()
	newTable({ Rows = rows })
	test.eq(names(), "cid Ann Dee Bo Eve")

	test.click(titleOf(2))
	test.eq(names(), "Ann Eve cid Bo Dee")
	test.click(titleOf(2))
	test.eq(names(), "cid Bo Ann Eve Dee")
	test.click(titleOf(1))
	test.eq(names(), "Ann Bo cid Dee Eve")
	test.eq(rows, crew())
end)

test.case("an arrow on the sorted column points up and then down", function()
	newTable({ SortColumn = 2 })
	local arrow = titleOf(2):FindFirstChild("Arrow")
	test.eq({ titleOf(1):FindFirstChild("Arrow").Visible, arrow.Visible }, { false, true })
	assert(arrow.Points[2].Y < arrow.Points[1].Y, "it does not point up")

	test.click(titleOf(2))
	assert(arrow.Points[2].Y > arrow.Points[1].Y, "it does not point down")
	test.eq(titleOf(2).AccessibleName, "Level, descending")
end)

test.case("a column sorts by its value, whatever it shows, and need not sort at all", function()
	newTable({
		Rows = { 10, "b", 9, 0 / 0, true },
		Columns = {
			{
				Value = function(row)
					return row
				end,
				Format = function(value)
					return if value == value then `<{value}>` else "?"
				end,
			},
			{ Title = "Fixed", Value = tostring, Sortable = false },
		},
	})
	test.click(titleOf(1))
	test.click(titleOf(2))
	test.eq(names(), "<true> <9> <10> <b> ?")
end)

test.case("rows that are a state stay sorted, and the selection stays with its row", function()
	local rows, selected, heard = ui.state(crew()), ui.state(nil), {}
	newTable({
		Rows = rows,
		Selected = selected,
		SortColumn = 1,
		OnActivated = function(row)
			table.insert(heard, row.Name)
		end,
	})
	test.click(rowsInOrder()[2])
	test.eq({ selected:get().Name, heard }, { "Bo", { "Bo" } })

	rows:get()[1].Name = "Abe"
	rows:set(rows:get())
	test.eq(names(), "Abe Ann Bo Dee Eve")
	test.eq({ rowsInOrder()[2].Style, rowsInOrder()[3].Style }, { "ListRow", "SelectedRow" })

	rows:set({})
	test.eq(names(), "")
end)

test.case("columns with no Width share what is left, and all shrink to fit", function()
	local node = newTable({ Columns = { { Title = "Name", Width = 200 }, "Level", "Other" } })
	test.eq(widthsOf(headers()), { 200, 200, 200 })

	node.Size = UDim2.fromOffset(206, 300)
	test.step(2)
	test.eq({ widthsOf(headers()), widthsOf(rowsInOrder()[1]:GetChildren()) }, { { 104, 48, 48 }, { 104, 48, 48 } })
end)

test.case("a dragged grip moves one edge, as far as the columns' MinWidth, and does not sort", function()
	local widths = ui.state({})
	newTable({ Columns = { "Name", "Level", { MinWidth = 48 } }, Widths = widths })

	local function drag(by)
		drive.drag(drive.centre(gripOf(1)), drive.centre(gripOf(1)) + Vector2.new(by, 0))
		return widthsOf(rowsInOrder()[1]:GetChildren())
	end

	test.eq(drag(50), { 250, 150, 200 })
	test.near(widths:get()[1], 250, 0.01)
	test.eq(drag(900), { 504, 48, 48 })
	test.eq(drag(-490), { 48, 504, 48 })
	test.eq(names(), "cid Ann Dee Bo Eve")
end)

for device, keys in
	{
		["a pad"] = { Down = "PadDown", Left = "PadLeft", Right = "PadRight", Submit = "PadSouth", Cancel = "PadEast" },
		["a keyboard"] = { Down = "Down", Left = "Left", Right = "Right", Submit = "Enter", Cancel = "Escape" },
	}
do
	local function press(presses)
		for name in string.gmatch(presses, "%S+") do
			test.key(keys[name])
		end
	end

	test.case(`{device} sorts, resizes and selects`, function()
		local selected = ui.state(nil)
		newTable({ Selected = selected })

		press("Down Submit Right Submit Right Right Submit")
		test.eq({ names(), widthsOf(headers()) }, { "Ann Bo cid Dee Eve", { 316, 284 } })
		press("Submit Left Cancel")
		test.eq(widthsOf(headers()), { 316, 284 })

		press("Down Down Submit")
		test.eq(selected:get().Name, "Bo")
		press("Left Submit Down")
		test.eq({ names(), nameIn(Focus.Current) }, { "Eve Dee cid Bo Ann", "Bo" })
	end)
end

test.case("100,000 rows sort as table.sort does, with nodes for only those in view", function()
	local rows = many(100_000)
	local node = newTable({ Rows = rows })
	test.click(titleOf(2))

	local expected = table.create(#rows)
	for index in rows do
		expected[index] = index
	end
	table.sort(expected, function(a, b)
		return if rows[a].Level == rows[b].Level then a < b else rows[a].Level < rows[b].Level
	end)

	drive.hover(test.find("Rows"))
	for _ = 1, 8 do
		for _, row in rowsInOrder() do
			test.eq(nameIn(row), rows[expected[row.Position.Y.Offset / 28 + 1]].Name)
		end
		test.wheel(28 * 15_000)
	end
	test.eq(rowsInOrder()[#rowsInOrder()].Position.Y.Offset, 28 * 99_999)
	assert(#node:GetDescendants() < 70, `{#node:GetDescendants()} nodes`)

	test.click(titleOf(1))
	test.eq(test.find("Rows").CanvasPosition.Y, 0)
end)

test.case("End reaches the last of 100,000 rows, and a held trigger the first within six seconds", function()
	newTable({ Rows = many(100_000) })
	drive.pad("Down Down R2")
	test.eq(nameIn(Focus.Current), "n10")

	test.key("End")
	test.eq(nameIn(Focus.Current), "n100000")

	test.keyDown("PadL2")
	test.step(360)
	test.keyUp("PadL2")
	test.eq(nameIn(Focus.Current), "n1")

	drive.pad("Up")
	test.eq(Focus.Current, titleOf(1))
end)

test.case("a screen reader is told of a table, and of each row's place among them all", function()
	local rows = many(1000)
	local node = newTable({ Rows = rows, Selected = rows[500] })
	local header, row = test.find("Header"), drive.withText("n500").Parent

	test.eq({ node.AccessibleRole, node.AccessibleCount, row.Parent.AccessibleRole }, { "Table", 1001, "RowGroup" })
	test.eq(
		{ header.AccessibleRole, header.AccessibleIndex, headers()[1].AccessibleRole },
		{ "Row", 1, "ColumnHeader" }
	)
	test.eq({ row.AccessibleRole, row.AccessibleIndex, row:GetChildren()[1].AccessibleRole }, { "Row", 501, "Cell" })
end)

test.case("titles are translated and data is not, and text properties reach both", function()
	Locale.Set("de")
	newTable({ Columns = { { Title = "yes", Key = 1 } }, Rows = { { "yes" } }, TextSize = 20 })

	local title, cell = titleOf(1):GetChildren()[1], test.find("Cell")
	test.eq({ title.DisplayText, cell.DisplayText, title.TextSize, cell.TextSize }, { "Ja", "yes", 20, 20 })
end)

test.case("a Cell builds its own nodes, which follow the row", function()
	local function newBar(row)
		return ui.ProgressBar({
			Progress = function()
				return (row:get().Level or 0) / 10
			end,
		})
	end
	newTable({ Columns = { { Key = "Level", Cell = newBar } } })

	test.click(titleOf(1))
	test.near(rowsInOrder()[1]:GetChildren()[1]:GetChildren()[1].Progress, 0.9)
end)

test.case("a table's mistakes name the cure", function()
	for expected, props in
		{
			["needs Columns: a plain list of at least one"] = { Columns = {} },
			["column 1 of Table has no Titel"] = { Columns = { { Titel = "a" } } },
			["takes one of Center, End, Start"] = { Columns = { { Align = "Left" } } },
		}
	do
		test.fails(function()
			widgets.Table(props)
		end, expected)
	end

	newTable({ Count = 3, SortColumn = 7 })
	assert(string.find(test.log(), "Table does not use Count") and string.find(test.log(), "no column 7"), test.log())
end)

test.case("a mirrored table starts from the right, and its grips follow the pointer", function()
	newTable({ Direction = "RightToLeft" })
	assert(headers()[1].AbsolutePosition.X > headers()[2].AbsolutePosition.X, "the first column is on the left")

	drive.drag(drive.centre(gripOf(1)), drive.centre(gripOf(1)) - Vector2.new(50, 0))
	test.eq(widthsOf(headers()), { 350, 250 })

	Focus.Current = rowsInOrder()[3]
	drive.pad("Right")
	test.eq(Focus.Current, titleOf(1))
end)
