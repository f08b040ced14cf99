--!strict
-- A property that is accepted has its effect on every piece that it could apply to, or warns.

local animation = require("@std/animation")
local dialogue = require("@std/dialogue")
local drive = require("./drive")
local gui = require("@std/imui")
local shapes = require("@std/shapes")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local RED = Color3.new(1, 0, 0)

local describe = function(): () end

function Update(): ()
	describe()
end

local function nothing(): () end

local function plainRow(): Entity
	return ui.Frame({ Name = "Row" })
end

local function timesLogged(text: string): number
	return #string.split(test.log(), text) - 1
end

local function assertRedAndLarge(top: Entity): ()
	local count = 0
	for _, node in top:GetDescendants() do
		if node:HasComponent("UITextSource") or node:HasComponent("UIDropdown") then
			test.eq({ node.Name, node.TextColor3, node.TextSize }, { node.Name, RED, 21 })
			count += 1
		end
	end
	assert(count > 0, `{top.Name} has no text`)
end

local function rightClick(node: Entity): ()
	drive.hover(node)
	test.down("Right")
	test.up("Right")
end

local function say(line: any, props: any): any
	local box = dialogue.new(props)
	task.spawn(box.say, box, line)
	test.step()
	return box
end

-- Every widget

test.case("a widget's text properties reach all of its text, and may be bound", function(): ()
	local color = ui.state(Color3.new(0, 0, 1))
	local text = { Parent = screen, TextColor3 = color, TextSize = 21 }
	local made = {
		widgets.ColorPicker({ text }),
		widgets.NumberField({ text }),
		widgets.RadioGroup({ text, Options = { "a", "b" } }),
		widgets.Tabs({ text, Titles = { "a" }, ui.Frame() }),
		widgets.ThemeEditor({ text }),
		widgets.TreeView({ text, Items = { "a" } }),
		widgets.Window({ text, Title = "a", Closable = true }),
	}

	test.step()
	color:set(RED)
	for _, widget in made do
		assertRedAndLarge(widget)
	end
end)

test.case("every widget keeps the children that it is given", function(): ()
	for name, needed in
		{
			ColorPicker = {},
			NumberField = {},
			RadioGroup = {},
			ThemeEditor = {},
			TreeView = {},
			VirtualList = { Row = plainRow },
		}
	do
		local child = ui.Frame()
		local widget = (widgets :: any)[name]({ needed, child })
		test.eq({ name, child.Parent }, { name, widget })
	end
end)

test.case("what a widget cannot use warns once, at the game's line", function(): ()
	for _ = 1, 2 do
		widgets.NumberField({ Changed = nothing, FocusLost = nothing })
	end
	widgets.Window({ ZIndex = 3 })
	widgets.VirtualList({ Row = plainRow, Columns = 2, TextSize = 9 })
	widgets.TreeView({ Count = 2 })
	widgets.toast("a", { OnAction = nothing })
	widgets.draggable(ui.Frame(), { Input = { "PadNorth", "M", "North" } })
	task.spawn(function(): ()
		widgets.ask({ Buttons = { "a" }, Default = 0 })
	end)
	animation.sprite(ui.ImageLabel())
	shapes.Line({ Activated = nothing })
	dialogue.new({ Visible = true })
	animation.play(animation.sprite(ui.ImageLabel(), { Cells = { 1 }, To = 3 }), { Speed = -1 })

	local expected = {
		"NumberField does not use Changed",
		"NumberField does not use FocusLost",
		"Window does not use ZIndex",
		"VirtualList does not use Columns",
		"VirtualList does not use TextSize",
		"TreeView does not use Count",
		"widgets.toast does not use OnAction",
		'"North", is no key or button',
		"widgets.ask has no button 0",
		"Line does not use Activated",
		"dialogue.new does not use Visible",
		"animation.sprite does not use To",
		"animation.sprite cannot count the cells",
		"animation.play cannot run backwards",
	}
	for _, text in expected do
		test.eq({ text, timesLogged(text) }, { text, 1 })
	end
	test.eq(timesLogged("options.test.lua:"), #expected)
end)

test.case("a tooltip on a widget shows over each piece, and adds no stop for focus", function(): ()
	widgets.tooltip(widgets.NumberField({ Parent = screen }), "Lives", 0)

	for _, name in { "Less", "Number", "More" } do
		drive.hover(test.find(name))
		test.step(2)
		test.eq(test.find("Tip").Text, "Lives")
	end
	test.move(600, 600)
	test.eq(test.find("Tip"), nil)

	test.key("Tab")
	test.step(2)
	test.eq({ Focus.Current, test.find("Tip").Text }, { test.find("Less"), "Lives" })
end)

test.case("a menu on a widget opens from rows made later, unless one has its own", function(): ()
	local tree = widgets.TreeView({
		Parent = screen,
		Items = { "plain", "special" },
		OnRow = function(row: Entity, item: any): ()
			if item:get() == "special" then
				widgets.contextMenu(row, { { Text = "Own" } })
			end
		end,
	})
	widgets.contextMenu(tree, { { Text = "Shared" } })
	local options = ui.state({})
	widgets.contextMenu(
		widgets.RadioGroup({ Parent = screen, Position = Vector2.new(600, 0), Options = options }),
		{ { Text = "Radio" } }
	)
	options:set({ "late" })
	test.step()

	for text, entry in { plain = "Shared", special = "Own", late = "Radio" } do
		rightClick(drive.withText(text))
		test.eq({ test.find(entry) ~= nil, #game.Overlay:GetChildren() }, { true, 1 })
		test.key("Escape")
	end
end)

-- Windows

test.case("a window's layout and scrolling properties go to its content", function(): ()
	local first, second = ui.Frame({ Size = Vector2.one * 20 }), ui.Frame({ Size = Vector2.one * 20 })
	local window =
		widgets.Window({ Parent = screen, Axis = "Horizontal", Spacing = 5, ScrollBarThickness = 9, first, second })

	test.eq(second.AbsolutePosition - first.AbsolutePosition, Vector2.new(25, 0))
	test.eq({ test.find("Content").ScrollBarThickness, window:HasComponent("UIScrollingFrame") }, { 9, false })

	local cells = { ui.Frame(), ui.Frame(), ui.Frame() }
	widgets.Window({ Parent = screen, Columns = 2, CellSize = Vector2.one * 30, cells })
	test.eq(cells[3].AbsolutePosition - cells[1].AbsolutePosition, Vector2.new(0, 30))
end)

test.case("a window fits its children up to its MaxSize, and can then be resized", function(): ()
	local child = ui.Frame({ Size = Vector2.new(50, 200) })
	local window = widgets.Window({ Parent = screen, SizeModeY = "Fit", MaxSize = Vector2.new(0, 400), child })
	local content = test.find("Content")
	test.eq(window.AbsoluteSize.Y, 36 + 12 + 200 + 12)

	child.Size = Vector2.new(50, 900)
	test.eq({ window.AbsoluteSize.Y, content.AbsoluteSize.Y }, { 400, 400 - 36 })

	child.Size = Vector2.new(50, 200)
	local grip = drive.centre(test.find("Grip"))
	drive.drag(grip, grip + Vector2.new(0, 40))
	test.eq({ window.AbsoluteSize.Y, content.AbsoluteSize.Y }, { 300, 300 - 36 })
end)

test.case("a window dragged past its MaxSize stays put, and shrinks at once", function(): ()
	local window = widgets.Window({ ui.anchor("Center"), Parent = screen, MaxSize = Vector2.new(400, 300) })
	local corner, grip = window.AbsolutePosition, test.find("Grip")

	drive.drag(drive.centre(grip), drive.centre(grip) + Vector2.new(300, 200))
	test.eq({ window.AbsolutePosition, window.AbsoluteSize }, { corner, Vector2.new(400, 300) })

	drive.drag(drive.centre(grip), drive.centre(grip) - Vector2.new(20, 20))
	test.eq(window.AbsoluteSize, Vector2.new(380, 280))
end)

test.case("the close button closes a window that has a Visible", function(): ()
	local shown = ui.state(true)

	for _, props: any in { { Visible = true }, { Visible = shown }, { Visible = true, Open = true }, {} } do
		local window = widgets.Window({ props, Parent = screen, Closable = true })
		for _ = 1, 2 do
			window.Visible = true
			test.click(test.find("Close"))
			test.eq(window.Visible, false)
		end
		window:Destroy()
	end
	test.eq(shown:get(), false)
end)

-- Lists

test.case("a virtual list's Spacing and Padding hold to its last row", function(): ()
	local cursor = ui.state(0)
	local list = widgets.VirtualList({
		Parent = screen,
		Count = 1000,
		Spacing = 8,
		Padding = 10,
		Cursor = cursor,
		Row = function(index: any): Entity
			return ui.TextButton({ Text = index })
		end,
	})
	test.step()
	test.eq(list.AbsoluteCanvasSize.Y, 1000 * 32 + 999 * 8 + 20)

	cursor:set(1000)
	test.step()
	test.eq(drive.withText("1000").AbsolutePosition.Y, 320 - 10 - 32)
	test.eq(drive.withText("999").AbsolutePosition.Y, 320 - 10 - 32 - 40)
end)

test.case("RowHeight sizes a row that would fit its children", function(): ()
	widgets.VirtualList({
		Parent = screen,
		Count = 1,
		RowHeight = 50,
		Row = function(): Entity
			return ui.Row({ Name = "Row", ui.TextLabel({ Text = "a" }) })
		end,
	})
	test.step()
	test.eq(test.find("Row").AbsoluteSize, Vector2.new(280, 50))
end)

test.case("a tree follows its Cursor, and its arrows stay inside low rows", function(): ()
	local items = {}
	for index = 1, 100 do
		items[index] = { Text = tostring(index), Children = { "leaf" } }
	end

	local tree = widgets.TreeView({ Parent = screen, Items = items, RowHeight = 16, Cursor = ui.state(100) })
	test.step(2)
	test.eq({ tree.CanvasPosition.Y, test.find("Fold").AbsoluteSize.Y }, { 1600 - 320, 16 })
end)

-- Fields

test.case("a whole number steps by at least 1, and stays whole at its limits", function(): ()
	local value = ui.state(1)
	widgets.NumberField({ Parent = screen, Value = value, Whole = true, Step = 0.25, Max = 2.5 })

	for _ = 1, 2 do
		test.click(test.find("More"))
		test.eq(value:get(), 2)
	end
end)

test.case("a number field grows with its text, and its box takes the typing properties", function(): ()
	local field = widgets.NumberField({ Parent = screen, TextSize = 48, MaxLength = 3 })
	local box = test.find("Number")

	assert(box.AbsoluteSize.X > 48 * 3 and box.AbsoluteSize.Y > 48, "three digits should fit")
	test.eq({ box.MaxLength, field:HasComponent("UITextInput") }, { 3, false })
end)

test.case("a number field may be destroyed by its own OnChanged", function(): ()
	local field, changes = nil, 0
	field = widgets.NumberField({
		Parent = screen,
		OnChanged = function(): ()
			changes += 1
			field:Destroy()
		end,
	})

	test.click(test.find("More"))
	test.step(60)
	test.eq(changes, 1)
end)

test.case("Escape drops what has been typed in a colour picker", function(): ()
	widgets.ColorPicker({ Parent = screen, Value = RED })

	test.click(test.find("Hex"))
	test.key("Ctrl+A")
	test.type("#00ff00")
	test.key("Escape")
	test.eq(test.find("Hex").Text, "#ff0000")
end)

-- What floats

test.case("a long question keeps its buttons in the window", function(): ()
	local answer = nil
	task.spawn(function(): ()
		answer = widgets.confirm(string.rep("Terms and conditions. ", 300))
	end)
	test.step(2)

	local okay = test.find("OK")
	assert(okay:ToWindow(okay.AbsoluteSize).Y <= screen.AbsoluteSize.Y, "OK should be in view")
	test.click(okay)
	test.step()
	test.eq(answer, true)
end)

test.case("a toast shows over a question's shade", function(): ()
	widgets.toast("Saved")
	task.spawn(widgets.confirm, "Sure?")
	test.step(20)

	local toast = test.find("Toast")
	assert(Input.NodesAt(drive.centre(toast))[1]:IsDescendantOf(toast), "the toast should be on top")
end)

test.case("toasts do not overlap when their units differ, or their text grows", function(): ()
	local text = ui.state("new")
	widgets.toast("old")
	widgets.toast(text, { Over = ui.ScreenGui({ Parent = game.Overlay, DesignSize = Vector2.new(320, 180) }) })
	local old, new = drive.withText("old").Parent, drive.withText("new").Parent

	for _, words in { "new", "one\ntwo" } do
		text:set(words)
		test.step(2)
		test.near(new:ToWindow(Vector2.zero).Y - old:ToWindow(old.AbsoluteSize).Y, 8, 1)
	end
end)

test.case("nothing drops into a disabled panel, and a target may be declared twice", function(): ()
	local drops = {}
	local source = widgets.draggable(ui.Frame({ Parent = screen, Size = Vector2.one * 40 }))
	local target = ui.Frame({ Size = Vector2.one * 40 })
	local panel = ui.Part({ Parent = screen, Position = Vector2.new(100, 0), Disabled = true, target })

	for index = 1, 2 do
		widgets.dropTarget(target, {
			OnDrop = function(): ()
				table.insert(drops, index)
			end,
		})
	end

	drive.drag(drive.centre(source), drive.centre(target))
	panel.Disabled = false
	drive.drag(drive.centre(source), drive.centre(target))
	target:Destroy()
	test.eq(drops, { 2 })
end)

-- Shapes

test.case("a shape takes from its Style what it is not given", function(): ()
	Styles.Define("Ink", { LineColor3 = RED, LineWidth = 7, BackgroundColor3 = RED, BackgroundTransparency = 0.5 })
	local line, circle = shapes.Line({ Style = "Ink", Width = 3 }), shapes.Circle({ Style = "Ink" })

	test.eq({ line.LineColor3, line.LineWidth }, { RED, 3 })
	test.eq({ circle.BackgroundColor3, circle.BackgroundTransparency }, { RED, 0.5 })
end)

-- Dialogue

test.case("a dialogue's text properties reach the name, the line and the choices", function(): ()
	local box = say({ Speaker = "A", Text = "yes", Choices = { "yes" } }, {
		TextColor3 = RED,
		TextSize = 21,
		NoTranslate = true,
	})
	test.step(20)

	assertRedAndLarge(box.Box)
	test.eq({ test.find("Body").Text, (Focus.Current :: any).DisplayText }, { "yes", "yes" })
end)

test.case("values stand in the name and the choices, where they fire no event", function(): ()
	local rings = 0
	local function bell(): ()
		rings += 1
	end
	say({ Speaker = "{who}", Text = "?", Choices = { "greeting" }, Values = { who = "Ada", bell = bell } })
	test.step(20)

	local choice: any = Focus.Current
	test.eq({ test.find("Speaker").DisplayText, choice.DisplayText }, { "Ada", "Hello Ada and welcome" })

	Locale.Set("de")
	test.step()
	test.eq({ choice.DisplayText, rings }, { "Willkommen Ada", 0 })
end)

test.case("a pause holds back the event and the choices that follow it", function(): ()
	local hasRung = false
	local function bell(): ()
		hasRung = true
	end
	say({ Text = "a{beat}{bell}{beat}", Values = { beat = { Pause = 0.5 }, bell = bell }, Choices = { "b" } })

	for _, expected in { { false, false }, { true, false }, { true, true } } do
		test.step(24)
		test.eq({ hasRung, test.find("Choices").Visible }, expected)
	end
end)

test.case("a destroyed dialogue box gives its inputs back", function(): ()
	local old = say("a")
	old.Box:Destroy()
	test.step()
	test.eq({ old.Advance.Inputs, old.Skip.Inputs, Input.Context }, { {}, {}, "game" })
end)

-- Immediate mode

test.case("an immediate window follows a change of options, and stays where it is", function(): ()
	local options = { closable = false }
	describe = function(): ()
		gui.begin_window("A", options)
		gui.button("b")
		gui.end_window()
	end
	test.step(2)
	test.find("Window").Position = UDim2.fromOffset(300, 200)

	options = { closable = true, resizable = false } :: any
	test.step(2)
	test.eq({ test.find("Close") ~= nil, test.find("Grip") ~= nil, #screen:GetChildren() }, { true, false, 1 })
	test.eq({ test.find("Window").AbsolutePosition, drive.withText("b") ~= nil }, { Vector2.new(300, 200), true })
end)

test.case("set_width sizes a field's label, and set_text_size scales bars and pickers", function(): ()
	describe = function(): ()
		gui.begin_window("A", { size = Vector2.new(400, 700) })
		gui.set_width(77)
		gui.field("Name")
		gui.progress(0.5)
		gui.color_picker(RED)
		gui.end_window()
	end
	test.step(2)

	gui.set_text_size(30)
	test.step(2)
	test.eq(drive.withText("Name").AbsoluteSize.X, 77)
	test.eq({ test.find("ProgressBar").AbsoluteSize.Y, test.find("Hex").TextSize }, { 20, 30 })
end)

test.case("a tall widget keeps its place when the one beside it scrolls out of view", function(): ()
	describe = function(): ()
		gui.begin_window("A")
		gui.field("Tint", 100)
		gui.set_height(900)
		gui.color_picker(RED)
		gui.end_window()
	end
	test.step(2)
	local before = test.find("ColorPicker").AbsolutePosition.X

	test.find("Content").CanvasPosition = Vector2.new(0, 300)
	test.step(2)
	test.eq(test.find("ColorPicker").AbsolutePosition.X, before)
end)

test.case("immediate mode lets go of windows that closed long ago", function(): ()
	local ids = setmetatable({}, { __mode = "v" })
	local count = 0
	describe = function(): ()
		local id = {}
		count += 1
		ids[count] = id
		gui.begin_window("A", { id = id })
		gui.end_window()
	end
	test.step(520)
	describe = nothing

	-- Scripts cannot run the collector, so make garbage until it has run.
	for _ = 1, 2000 do
		local _garbage = if ids[1] then buffer.create(100_000) else nil
	end
	test.eq({ ids[1] == nil, ids[count] ~= nil }, { true, true })
end)
