local drive = require("./drive")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local pad = drive.pad

local function longList(count, chosen)
	return widgets.VirtualList({
		Parent = screen,
		Count = count,
		Size = UDim2.fromOffset(300, 640),
		Row = function(index)
			return ui.TextButton({
				Text = index,
				Activated = function()
					table.insert(chosen, index:get())
				end,
			})
		end,
	})
end

test.case("a pad walks a list of 100,000 rows that has under 100 nodes", function()
	local chosen = {}
	local list = longList(100_000, chosen)

	pad(string.rep("Down ", 60) .. "South" .. string.rep(" Up", 45) .. " South")
	test.eq(chosen, { 60, 15 })
	test.eq(list.AbsoluteCanvasSize.Y, 3_200_000)

	test.key("End")
	pad("Up South")
	test.eq(chosen[3], 99_999)
	test.eq(Focus.Current.AbsolutePosition.Y, 640 - 64)
	assert(#list:GetDescendants() < 100, "too many nodes")
end)

test.case("the wheel never gives the focused row to another item", function()
	local chosen = {}
	longList(1000, chosen)

	pad("Down Down")
	test.move(50, 16)
	test.wheel(3200)
	test.step(30)
	pad("South")
	test.click(50, 16)
	test.eq(chosen, { 2, 101 })
end)

test.case("a list that shrinks drops its rows and keeps the focus", function()
	local count = ui.state(50)
	local list = longList(count, {})

	pad(string.rep("Down ", 30))
	count:set(3)
	test.step()
	test.eq({ drive.texts(list:GetChildren()), Focus.Current.Parent }, { "1 2 3", list })
end)

test.case("a pad changes tabs by their buttons and by its shoulders", function()
	local selected = ui.state(1)
	local pages =
		{ ui.TextButton({ Text = "one" }), ui.TextButton({ Text = "two" }), ui.TextButton({ Text = "three" }) }
	widgets.Tabs({ Parent = screen, Titles = { "A", "B", "C" }, Selected = selected, pages })

	pad("Down Right South Down")
	test.eq({ selected:get(), Focus.Current, pages[1].Visible }, { 2, pages[2], false })

	pad("R1 R1")
	test.eq(selected:get(), 1)
	pad("L1")
	test.eq({ selected:get(), pages[3].Visible }, { 3, true })
end)

test.case("a pad picks a radio button, and only that one is filled", function()
	local selected = ui.state(1)
	local group = widgets.RadioGroup({ Parent = screen, Options = { "Easy", "Fair", "Fair" }, Selected = selected })

	pad("Down Down Down South")
	local filled = {}
	for index, option in group:GetChildren() do
		filled[index] = option:GetChildren()[1].BorderSizePixel > 2
	end
	test.eq({ selected:get(), filled }, { 3, { false, false, true } })
end)

test.case("a tooltip follows a pad's focus and the pointer, and stays inside the window", function()
	local button = ui.TextButton({ ui.anchor("BottomRight"), Parent = screen, Text = "?" })
	widgets.tooltip(button, "Some rather long words of help")

	pad("Down")
	test.eq(test.find("Tip"), nil)
	test.step(32)
	local tip = test.find("Tip")
	test.near(tip.AbsolutePosition + tip.AbsoluteSize, Vector2.new(1280, button.AbsolutePosition.Y - 6))

	pad("South")
	test.eq(test.find("Tip"), nil)

	drive.hover(button)
	test.step(32)
	assert(test.find("Tip"))
	button:Destroy()
	test.eq(test.find("Tip"), nil)
end)

test.case("toasts stack and go, and one waits while a pad is on its action", function()
	local undone = false
	widgets.toast("Saved")
	widgets.toast("Deleted", {
		Seconds = 1,
		Action = "Undo",
		OnAction = function()
			undone = true
		end,
	})
	assert(
		drive.withText("Saved").AbsolutePosition.Y < drive.withText("Deleted").Parent.AbsolutePosition.Y,
		"the older toast should be higher"
	)

	pad("Down")
	test.step(200)
	test.eq(drive.withText("Saved"), nil)

	pad("South")
	test.eq({ undone, #game.Overlay:GetChildren() }, { true, 0 })
end)

test.case("a pad answers a question, which starts on Cancel and gives focus back", function()
	local answers = {}
	local button = ui.TextButton({
		Parent = screen,
		Activated = function()
			table.insert(answers, widgets.confirm({ Title = "Delete?", Confirm = "Delete" }))
		end,
	})

	pad("Down South South   South Right South   South East")
	test.eq({ answers, Focus.Current, #game.Overlay:GetChildren() }, { { false, true, false }, button, 0 })
end)

local function withMenu(log)
	local function item(text, isDisabled)
		return {
			Text = text,
			Disabled = isDisabled,
			OnActivated = function()
				table.insert(log, text)
			end,
		}
	end

	local button = ui.TextButton({
		Parent = screen,
		Activated = function()
			table.insert(log, "button")
		end,
	})
	return widgets.contextMenu(button, { item("Use"), item("Sell", true), "-", item("Drop") })
end

test.case("a pad opens a context menu, and passes over what is disabled", function()
	local log = {}
	local button = withMenu(log)

	pad("Down West Down South   West East")
	test.eq({ log, Focus.Current, test.find("ContextMenu") }, { { "Drop" }, button })
end)

test.case("a click beside a context menu closes it and does nothing else", function()
	local log = {}
	withMenu(log)

	test.move(60, 30)
	test.down("Right")
	test.up("Right")
	test.eq(test.find("Menu").AbsolutePosition, Vector2.new(60, 30))
	test.click(5, 5)
	test.eq({ log, test.find("ContextMenu") }, { {} })

	test.click(5, 5)
	test.key("Shift+F10")
	test.click(test.find("Use"))
	test.eq(log, { "button", "Use" })
end)

test.case("a pad folds and walks a tree", function()
	local leaf, selected = { Text = "leaf" }, ui.state(nil)
	local items = { { Text = "top", Children = { { Text = "branch", Children = { leaf } } } }, { Text = "last" } }
	local tree = widgets.TreeView({ Parent = screen, Items = items, Selected = selected })
	test.step()
	test.eq(drive.texts(tree:GetDescendants()), "top last")

	pad("Down Right Down Right Down South")
	test.eq(drive.texts(tree:GetDescendants()), "top branch leaf last")
	assert(selected:get() == leaf, "the leaf should be selected")

	pad("Left Left Left Left")
	test.eq(drive.texts(tree:GetDescendants()), "top last")
	test.click(test.find("Fold"))
	test.eq(drive.texts(tree:GetDescendants()), "top branch last")
end)

test.case("a pad steps a number, which repeats while held and stops at its limit", function()
	local value = ui.state(0.1)
	widgets.NumberField({ Parent = screen, Value = value, Min = -1, Max = 1, Step = 0.1 })

	pad("Down South South South")
	test.eq({ value:get(), test.find("Number").Text }, { -0.2, "-0.2" })

	pad("Right")
	test.keyDown("PadSouth")
	test.step(120)
	test.keyUp("PadSouth")
	test.eq(value:get(), 1)
end)

test.case("Escape drops what has been typed in a number field", function()
	local value = ui.state(3)
	widgets.NumberField({ Parent = screen, Value = value })

	test.click(test.find("Number"))
	test.type("9")
	test.key("Escape")
	test.eq({ value:get(), test.find("Number").Text }, { 3, "3" })
end)

test.case("a colour picker starts from a colour in hexadecimal", function()
	widgets.ColorPicker({ Parent = screen, Value = "#f80" })
	test.eq(test.find("Hex").Text, "#ff8800")
end)

test.case("a number is read as people type it, and anything else changes nothing", function()
	local value = ui.state(7)
	widgets.NumberField({ Parent = screen, Value = value, Max = 5000 })
	local box = test.find("Number")

	for _, case in
		{
			{ "2,5", 2.5 },
			{ " 1 200 ", 1200 },
			{ "−3", -3 },
			{ "1,000", -3 },
			{ "inf", -3 },
			{ "0,125", 0.125 },
			{ "9e9", 5000 },
		}
	do
		test.click(box)
		test.key("Ctrl+A")
		test.type(case[1])
		test.key("Enter")
		test.eq({ value:get(), box.Text }, { case[2], tostring(case[2]) })
	end
end)

local function shelf(drops)
	local slots = {}
	for index = 1, 3 do
		slots[index] = widgets.dropTarget(ui.Frame({ Size = UDim2.fromOffset(60, 60) }), {
			Accepts = function()
				return index ~= 2
			end,
			OnDrop = function(payload)
				table.insert(drops, `{payload} {index}`)
			end,
		})
		widgets.draggable(slots[index], { Payload = `from {index}` })
	end

	ui.Row({ Parent = screen, Spacing = 10, slots })
	return slots
end

test.case("a pad picks a thing up, carries it and puts it down", function()
	local drops = {}
	shelf(drops)

	pad("Down South Right Right")
	test.eq({ widgets.Dragged:get(), test.find("DropOutline").AbsolutePosition }, { "from 1", Vector2.new(140, 0) })
	pad("South")
	test.eq({ drops, widgets.Dragged:get() }, { { "from 1 3" } })

	pad("South Left South   South East")
	test.key("Enter")
	test.key("Escape")
	test.eq({ #drops, test.find("Drag"), Input.Context }, { 1, nil, "game" })

	-- The core menu would have taken this.
	pad("Left")
	test.eq(Focus.Current.AbsolutePosition, Vector2.zero)
end)

test.case("giving up a carry leaves its modal open, and any of several inputs picks up", function()
	local cancels, opened = 0, false
	Input.Action("Open", { "PadNorth" }).Began:Connect(function()
		opened = true
		ui.Frame({
			Parent = screen,
			Modal = true,
			Cancelled = function()
				cancels += 1
			end,
			widgets.draggable(ui.TextButton({}), { Payload = "gem", Input = { "PadNorth", "M" } }),
		})
	end)

	pad("North")
	test.eq({ opened, widgets.Dragged:get() }, { true })
	for pickUp, giveUp in { PadNorth = "PadEast", M = "Escape" } do
		test.key(pickUp)
		test.eq(widgets.Dragged:get(), "gem")
		test.key(giveUp)
		test.eq({ cancels, widgets.Dragged:get() }, { 0 })
	end

	pad("East")
	test.eq(cancels, 1)
end)

test.case("the pointer drops only where it is accepted and not covered", function()
	local drops = {}
	local slots = shelf(drops)

	drive.drag(drive.centre(slots[3]), drive.centre(slots[1]))
	drive.drag(drive.centre(slots[3]), drive.centre(slots[2]))
	ui.Frame({ Parent = screen, Size = UDim2.fromOffset(60, 60) })
	drive.drag(drive.centre(slots[3]), drive.centre(slots[1]))
	test.eq({ drops, test.find("Drag") }, { { "from 3 1" } })
end)

test.case("a pad moves, resizes and closes a window, and can think better of it", function()
	local isOpen = ui.state(true)
	local window = widgets.Window({ Parent = screen, Title = "Map", Closable = true, Open = isOpen })

	pad("Down South Right Down South   South Left Left East")
	test.eq(window.AbsolutePosition, Vector2.new(48, 48))

	pad("Down South Right South")
	test.eq(window.AbsoluteSize, Vector2.new(328, 260))

	pad("Up Right South")
	test.eq({ isOpen:get(), window.Visible }, { false, false })
end)

test.case("a window is dragged, keeps its least size, stays in reach and comes to the front", function()
	local button = ui.TextButton({ Text = "In" })
	local under = widgets.Window({ Parent = screen, button })
	local over = widgets.Window({ Parent = screen, Position = UDim2.fromOffset(200, 100) })
	assert(over.ZIndex > under.ZIndex, "over should be in front")

	test.click(button)
	assert(over.ZIndex < under.ZIndex, "under should be in front")

	drive.drag(drive.centre(under:FindFirstChild("Grip")), Vector2.zero)
	test.eq(under.AbsoluteSize, under.MinSize)

	drive.drag(Vector2.new(60, 50), Vector2.new(160, -500))
	test.eq(under.AbsolutePosition, Vector2.new(140, 0))

	test.resize(200, 200)
	test.step()
	test.eq(over.AbsolutePosition.X, 200 - 64)
end)

test.case("a pad picks a colour", function()
	local color = ui.state(Color3.new(1, 0, 0))
	widgets.ColorPicker({ Parent = screen, Value = color })

	pad("Down Down" .. string.rep(" Right", 24))
	test.near(color:get(), Color3.new(0, 1, 0))

	pad("Up South Down Down Down Down South")
	test.near(color:get(), Color3.new(0, 0.9, 0))
	pad("South Left East")
	test.eq(test.find("Hex").Text, "#00e600")
end)

test.case("the colour under the pointer is the one picked, and black keeps its hue", function()
	local color = ui.state(Color3.new(0, 0, 1))
	widgets.ColorPicker({ Parent = screen, Value = color })

	color:set(Color3.new(0, 0, 0))
	local drawn = test.pixel(150, 40)
	test.click(150, 40)
	test.near(color:get(), drawn, 0.03)
	assert(color:get().B > color:get().R + 0.3, "the colour should be blue")
end)

test.case("a pad restyles the game, exports a theme that loads, and resets it", function()
	Styles.DefineTheme(
		"dark",
		{ Panel = { Padding = 3, Size = Vector2.new(1, 2), WhenHovered = { Shade = 0.5, Align = "End" } } }
	)
	local exported, sample = nil, ui.TextButton({})
	widgets.ThemeEditor({
		Parent = screen,
		OnExport = function(text)
			exported = text
		end,
	})

	pad("Down Down Down Left Left South South")

	test.eq(sample.CornerRadius, 6)

	pad(string.rep("Down ", 10) .. "South Left")
	test.eq(Focus.Current.Name, "Reset")
	pad("South")
	test.eq(sample.CornerRadius, 8)

	test.write("themes/saved.ron", exported)
	local expected = Styles.GetTheme("dark")
	expected.TextButton = { CornerRadius = 6 }
	test.eq(Styles.GetTheme("saved"), expected)
end)

test.case("what floats has the theme and the design size of its anchor", function()
	local button = ui.TextButton({ Position = UDim2.fromOffset(100, 100) })
	ui.ScreenGui({ Parent = game.Overlay, DesignSize = Vector2.new(640, 360), Theme = "light", button })
	widgets.openMenu(button, { { Text = "Only" } })

	local menu = test.find("Menu")
	test.eq({ menu:ToWindow(Vector2.zero), menu.BackgroundColor3 }, { Vector2.new(200, 280), Color3.new(1, 1, 1) })
end)

test.case("a wrong option is named", function()
	test.fails(function()
		widgets.toast("x", { Second = 1 })
	end, "widgets.toast has no Second; it has Action")
	test.fails(function()
		widgets.VirtualList({ Count = 1 })
	end, "VirtualList's Row expects function, got nil")
	test.fails(function()
		widgets.NumberField({ Value = "1" })
	end, "NumberField's Value expects number, got string")
	test.fails(function()
		widgets.Tabs({ Titles = { "A" } })
	end, "1 titles and 0 pages")
	test.fails(widgets.toast, "widgets.toast expects a text")
	test.fails(function()
		widgets.tooltip(screen)
	end, "widgets.tooltip expects a text")
end)

test.case("a list that is built before it shows starts at its cursor", function()
	local list = widgets.VirtualList({
		Count = 1000,
		Cursor = 500,
		Row = function(index)
			return ui.TextButton({ Text = index })
		end,
	})

	widgets.Window({ Parent = screen, list })
	test.step(2)
	test.eq(list.CanvasPosition.Y, 500 * 32 - 320)
end)

test.case("a window that is closed while held is not held when it opens again", function()
	local isOpen = ui.state(true)
	widgets.Window({ Parent = screen, Open = isOpen })
	pad("Down South")
	test.eq(Input.Context, "menu")

	isOpen:set(false)
	test.step()
	isOpen:set(true)
	test.step()
	test.eq(Input.Context, "game")
end)

test.case("a question goes when its task is cancelled", function()
	local asking = task.spawn(widgets.confirm, "Sure?")
	test.step()
	task.cancel(asking)
	test.step()
	test.eq({ test.find("Dialog") == nil, Input.Context }, { true, "game" })
end)

test.case("a bad button or state is refused by name, and leaves nothing behind", function()
	test.fails(function()
		widgets.ask({ Buttons = { "Yes", {} } })
	end, "a button of widgets.ask expects string, got table")
	test.eq(test.find("Dialog"), nil)

	test.fails(function()
		widgets.ColorPicker({ Value = ui.state("#ff0000") })
	end, "ColorPicker's Value expects vector, got string")
end)

test.case("a thing that holds a folder can be picked up", function()
	local gem = widgets.draggable(ui.TextButton({ Parent = screen, Instance.new("Folder") }))
	pad("Down South")
	test.eq(widgets.Dragged:get(), gem)
end)

test.case("a reload in mid-carry empties the hand", function()
	local source = [[require("@std/widgets").draggable(Instance.new("TextButton", screen), { Payload = 4 })]]
	test.write("gem.client.lua", source)
	pad("Down South")
	test.eq(widgets.Dragged:get(), 4)

	test.write("gem.client.lua", source .. " ")
	test.eq(widgets.Dragged:get(), nil)
end)

test.case("the theme editor shows a style that has the name of a prefab which is no node", function()
	Styles.Define("Sprite", { BackgroundColor3 = "#336699" })
	widgets.ThemeEditor({ Parent = screen })
	local styles = test.find("Style")

	local steps = table.find(styles.Options, "Sprite") - styles.SelectedIndex
	test.click(styles)
	for _ = 1, math.abs(steps) do
		pad(if steps < 0 then "Up" else "Down")
	end
	pad("South")

	test.eq(string.lower(test.find("Hex").Text), "#336699")
end)

test.case("the theme editor follows a theme that the game selects", function()
	widgets.ThemeEditor({ Parent = screen })
	local themes, hex = test.find("Theme"), test.find("Hex")
	local before = hex.Text

	Styles.Theme = "light"
	test.step()
	test.eq({ themes.Options[themes.SelectedIndex], hex.Text ~= before }, { "light", true })
end)
