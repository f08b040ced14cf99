local dialogue = require("@std/dialogue")
local drive = require("./drive")
local gui = require("@std/imui")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local describe = function() end

function Update()
	describe()
end

-- Turns the screen after a widget is built, as a change of language does.
local function mirror(widget)
	widget.Parent = screen
	test.step()
	screen.Direction = "RightToLeft"
	test.step(2)
	return widget
end

local function leftOf(node)
	return node.AbsolutePosition.X
end

local function rightOf(node)
	return node.AbsolutePosition.X + node.AbsoluteSize.X
end

test.case("a tree is indented from the right, and Left opens a row", function()
	mirror(widgets.TreeView({ Items = { { Text = "Food", Children = { "Bread" } } } }))
	local arrow = test.find("Fold").Points
	assert(arrow[2].X < arrow[1].X, "the arrow does not point left")

	drive.pad("Down Left")
	test.eq(rightOf(drive.withText("Food")) - rightOf(drive.withText("Bread")), 16)
	drive.pad("Down Right Right")
	test.eq(drive.withText("Bread"), nil)
end)

test.case("the left shoulder turns to the tab on the left", function()
	local selected = ui.state(1)
	mirror(widgets.Tabs({ Titles = { "a", "b", "c" }, Selected = selected, ui.Frame(), ui.Frame(), ui.Frame() }))
	drive.pad("L1")
	test.eq(selected:get(), 2)
end)

test.case("Left and Right cross a number field the way that they point", function()
	mirror(widgets.NumberField())
	Focus.Current = test.find("Less")
	drive.pad("Left")
	test.eq(Focus.Current.Name, "More")
	drive.pad("Right")
	test.eq(Focus.Current.Name, "Less")
end)

test.case("a window closes and resizes from its left", function()
	local window = mirror(widgets.Window({ Position = UDim2.fromOffset(200, 40), Closable = true }))
	test.eq({ leftOf(test.find("Close")), leftOf(test.find("Grip")) }, { 204, 201 })

	local grip = drive.centre(test.find("Grip"))
	drive.drag(grip, grip + Vector2.new(-50, 20))
	test.eq({ leftOf(window), window.AbsoluteSize }, { 150, Vector2.new(370, 280) })

	Focus.Current = test.find("TitleBar")
	drive.pad("Left")
	test.eq(Focus.Current.Name, "Close")
end)

test.case("a menu takes its node's direction, and opens to the left", function()
	local node = mirror(ui.Frame({ Size = UDim2.fromOffset(600, 100) }))
	widgets.openMenu(node, { { Text = "Cut", Hint = "X" } }, Vector2.new(400, 50))
	test.eq(rightOf(test.find("Menu")), 400)
	assert(leftOf(drive.withText("Cut")) > leftOf(drive.withText("X")), "the hint is not on the left")
end)

test.case("a dialogue's mark is on the left, clear of its text", function()
	local box = dialogue.new()
	mirror(box.Box)
	task.spawn(box.say, box, "Hi")
	test.step(30)
	assert(rightOf(test.find("Continue")) <= leftOf(test.find("Body")), "the mark overlaps the text")
end)

test.case("immediate mode fills its rows from the right", function()
	screen.Direction = "RightToLeft"
	describe = function()
		gui.begin_window("A", { position = Vector2.zero, size = Vector2.new(424, 400) })
		gui.button("a", Vector2.new(100, 0))
		gui.same_line()
		gui.button("b", Vector2.new(50, 0))
		gui.end_window()
	end
	test.step(2)
	test.eq({ leftOf(drive.withText("a")), leftOf(drive.withText("b")) }, { 312, 256 })
end)
