local drive = require("./drive")
local gui = require("@std/imui")
local ui = require("@std/ui")

local describe = function() end

function Update()
	describe()
end

local function inWindow(body, options)
	describe = function()
		gui.begin_window("Test", options or { position = Vector2.zero, size = Vector2.new(424, 400) })
		body()
		gui.end_window()
	end
	test.step(2)
	return test.find("Content")
end

local function rectOf(text)
	local node = drive.withText(text)
	return { node.Position.X.Offset, node.Position.Y.Offset, node.AbsoluteSize.X }
end

test.case("a pad works each kind of control", function()
	local clicks, isOn, volume, choice, count, color = 0, false, 0.5, 1, 3, Color3.new(1, 0, 0)

	inWindow(function()
		clicks += if gui.button(`Clicked {clicks}`) then 1 else 0
		isOn = gui.checkbox("On", isOn)
		volume = gui.slider(volume, 0, 1, 0.1)
		choice = gui.combo(choice, { "a", "b" })

		if gui.begin_tree("More") then
			count = gui.number(count, 0, 10)
			color = gui.color_picker(color)
			gui.end_tree()
		end
	end)

	drive.pad("Down Down South South Down South Down Right Right Down South Down South Down South")
	test.eq({ clicks, isOn, volume, choice }, { 2, true, 0.7, 2 })

	drive.pad("Down Left Left Left South Down South Down South")
	test.eq(count, 2)
	test.near(color, Color3.new(0.975, 0, 0))
end)

test.case("typing reaches the game once, and the game may overrule it", function()
	local name, changes = "", 0
	inWindow(function()
		gui.field("Name")
		local typed, isChanged = gui.input(name)
		name, changes = string.upper(typed), changes + (if isChanged then 1 else 0)
	end)

	test.click(test.find("TextBox"))
	test.type("ab")
	test.step(3)
	test.eq(
		{ name, changes, test.find("TextBox").Text, test.find("TextBox").AccessibleName },
		{ "AB", 1, "AB", "Name" }
	)
end)

-- At 15 px the padding is 12, a gap 6, a row 29 and an indent 21, so a row is 400 wide.
test.case("widgets are placed by the layout calls", function()
	inWindow(function()
		gui.set_width(100)
		gui.button("a")
		gui.same_line()
		gui.set_width(0.25)
		gui.button("b")
		gui.same_line()
		gui.full_width()
		gui.button("c")
		gui.indent()
		gui.field("d", 50)
		gui.button("e")
		gui.unindent()
		gui.set_rect(Rect.new(300, 300, 340, 320))
		gui.button("f")
		gui.begin_columns(2)
		for _, text in { "g", "h", "i" } do
			gui.full_width()
			gui.button(text)
		end
		gui.end_columns()
		gui.button("Some words")
		gui.same_line()
		gui.label("j")
	end)

	test.eq({ rectOf("a"), rectOf("b"), rectOf("c") }, { { 12, 12, 100 }, { 118, 12, 100 }, { 224, 12, 188 } })
	test.eq({ rectOf("d"), rectOf("e"), rectOf("f") }, { { 33, 47, 50 }, { 89, 47, 323 }, { 300, 300, 40 } })
	test.eq({ rectOf("g"), rectOf("h"), rectOf("i") }, { { 12, 82, 197 }, { 215, 82, 197 }, { 12, 117, 197 } })

	local width = math.ceil(ui.TextLabel({ Text = "Some words", TextSize = 15 }).TextBounds.X + 24)
	test.eq({ rectOf("Some words"), rectOf("j")[1] }, { { 12, 152, width }, 18 + width })
end)

test.case("every measure follows the text size", function()
	inWindow(function()
		gui.button("Some words")
	end)
	local button = drive.withText("Some words")
	local size = button.AbsoluteSize

	gui.set_text_size(30)
	test.step()
	test.near(button.AbsoluteSize, size * 2, 1.5)
	test.eq({ button.TextSize, button.Position }, { 30, UDim2.fromOffset(24, 24) })
end)

test.case("an unchanged frame writes nothing", function()
	local content = inWindow(function()
		gui.heading("All")
		gui.field("Volume")
		gui.slider(3, 0, 10)
		gui.checkbox("On", true)
		gui.combo(1, { "a", "b" })
		gui.input("x")
		gui.number(1, 0, 2)
		gui.progress(0.5)
		gui.separator()
		gui.begin_tree("Closed")
	end)
	test.step(10)

	-- Even a write of the same value would start a rebuild.
	local frame = Profiler.Frame()
	test.eq({ #content:GetChildren(), frame.RebuildMs, frame.LayoutMs, frame.BatchMs }, { 10, 0, 0, 0 })
end)

for name, loop in
	{
		["a loop"] = function(count, row)
			for index = 1, count do
				gui.push_id(index)
				row(index)
				gui.pop_id()
			end
		end,
		rows = gui.rows,
	}
do
	test.case(`{name} of 10,000 spends nodes only on those in view, and a pad walks through it`, function()
		local clicked = {}
		local content = inWindow(function()
			loop(10_000, function(index)
				table.insert(clicked, gui.button("Row") and index or nil)
			end)
		end)
		test.eq(content.AbsoluteCanvasSize.Y, 10_000 * 35 - 6 + 24)

		drive.pad(string.rep("Down ", 26) .. "South")
		content.CanvasPosition = Vector2.new(0, 35 * 5000)
		test.step(2)
		test.click(30, 34 + 20)
		test.eq(clicked, { 25, 5001 })
		assert(#content:GetDescendants() <= 20, `{#content:GetDescendants()} nodes`)
	end)
end

test.case("a pad gets past more labels than the window holds", function()
	inWindow(function()
		gui.button("First")
		for index = 1, 100 do
			gui.label(index)
		end
		gui.button("Last")
	end, { resizable = false })

	drive.pad("Down Down Down")
	test.eq(Focus.Current.Text, "Last")
	test.step()
	drive.pad("Up")
	test.eq(Focus.Current.Text, "First")
end)

test.case("a window hides what is under it from the pointer, and from the game", function()
	local log = {}
	local function window(title, corner)
		gui.begin_window(title, { position = corner, size = Vector2.new(200, 200) })
		gui.set_rect(Rect.new(0, 0, 200, if title == "Under" then 160 else 10))
		table.insert(log, gui.button(title) and title or nil)
		gui.end_window()
	end

	describe = function()
		table.insert(log, Input.ButtonPressed("MouseLeft") and "game" or nil)
		window("Under", Vector2.zero)
		window("Over", Vector2.new(100, 20))
	end
	test.step(2)

	test.click(150, 150)
	test.eq(log, {})
	test.click(50, 150)
	test.click(150, 150)
	test.click(600, 600)
	test.eq(log, { "Under", "Under", "game" })
end)

test.case("a window that is not described goes, and comes back where it was", function()
	local isOpen = true
	describe = function()
		if isOpen then
			isOpen = gui.begin_window("Tools", { closable = true, position = Vector2.zero })
			gui.end_window()
		end
	end
	test.step(2)

	drive.drag(Vector2.new(50, 10), Vector2.new(150, 110))
	test.click(test.find("Close"))
	test.step()
	test.eq({ isOpen, test.find("Window") }, { false })

	isOpen = true
	test.step()
	test.eq(test.find("Window").AbsolutePosition, Vector2.new(100, 100))
end)

local function errorOf(body)
	test.allowErrors()
	test.write("a.client.lua", `local gui = require("@std/imui") function Update()\n{body}\nend`)
	test.step(2)
	-- Nothing else is said, though an error leaves the window unended.
	local errors = {}
	for line in string.gmatch(test.log(), "%] (a%.client%.lua:[^\n]*)") do
		errors[line] = true
	end
	return errors
end

for body, expected in
	{
		['gui.begin_window("A")\ngui.label("x")'] = "2: this begin_window has no end_window",
		['gui.begin_window("A")\ngui.push_id(1)\ngui.end_window()'] = "3: this push_id has no pop_id",
		['gui.begin_window("A")\ngui.end_tree()'] = "3: this end_tree has no begin_tree",
		['gui.button("x")\ngui.end_window()'] = "3: this end_window has no begin_window",
		['gui.push_id(1)\ngui.button("x")'] = "2: this push_id has no pop_id",
		['gui.begin_window("A")\nfor _ = 1, 2 do\ngui.button("x")\nend'] = '4: this line has already made "x" on this frame; in a loop, use push_id and pop_id',
	}
do
	test.case(`a mistake names its line: {expected}`, function()
		test.eq(errorOf(body), { ["a.client.lua:" .. expected] = true })
	end)
end

test.case("a reload leaves one window, with its tree still open", function()
	local source = [[
		local gui = require("@std/imui")
		function Update()
			gui.begin_window("A")
			if gui.begin_tree("Node") then gui.label("Inside") gui.end_tree() end
			gui.end_window()
		end
	]]
	test.write("a.client.lua", source)
	test.click(drive.withText("Node"))
	test.write("a.client.lua", "\n" .. source)

	assert(drive.withText("Inside"))
	test.eq(#screen:GetChildren(), 1)
end)

test.case("a button takes a size, either side of which may be left alone", function()
	inWindow(function()
		gui.button("a", Vector2.new(200, -1))
		gui.button("b", Vector2.new(0.5, 60))
		gui.set_width(80)
		gui.button("c", Vector2.new(0, 40))
	end)

	for text, size in { a = Vector2.new(200, 29), b = Vector2.new(200, 60), c = Vector2.new(80, 40) } do
		test.eq(drive.withText(text).AbsoluteSize, size)
	end
end)

test.case("a window's transparency fades its plate and bar, and not its widgets", function()
	local options = { transparency = 0.25 }
	inWindow(function()
		gui.button("a")
	end, options)

	local function fades()
		local nodes = { test.find("Window"), test.find("TitleBar"), drive.withText("a") }
		return { nodes[1].BackgroundTransparency, nodes[2].BackgroundTransparency, nodes[3].BackgroundTransparency }
	end

	test.eq(fades(), { 0.25, 0.25, 0 })
	options.transparency = nil
	test.step()
	test.eq(fades(), { 0, 0, 0 })
end)

test.case("the wheel moves a window at once, unless it asks to glide", function()
	local options = {}
	local content = inWindow(function()
		gui.rows(100, gui.label)
	end, options)

	drive.hover(content)
	test.wheel(100)
	test.eq(content.CanvasPosition.Y, 100)

	options.smooth_scrolling = true
	test.step()
	test.wheel(100)
	assert(content.CanvasPosition.Y < 200, "it did not glide")
	test.step(40)
	test.near(content.CanvasPosition.Y, 200, 0.5)
end)

test.case("widgets outside a window go down the screen, round any windows, and go when not described", function()
	local log = {}
	describe = function()
		table.insert(log, Input.ButtonPressed("MouseLeft") and "game" or nil)
		gui.set_width(100)
		table.insert(log, gui.button("a") and "a" or nil)
		gui.indent()

		gui.begin_window("A", { position = Vector2.new(300, 300) })
		gui.button("inside", Vector2.new(70, 0))
		gui.end_window()

		table.insert(log, gui.button("b", Vector2.new(50, 0)) and "b" or nil)
		gui.unindent()
	end
	test.step(3)
	test.eq({ rectOf("a"), rectOf("inside"), rectOf("b") }, { { 12, 12, 100 }, { 12, 12, 70 }, { 33, 47, 50 } })

	test.click(900, 20)
	test.click(drive.withText("a"))
	drive.pad("Down South")
	test.eq(log, { "game", "a", "b" })

	describe = function() end
	test.step(2)
	test.eq(#screen:GetChildren(), 0)
end)

test.case("two scripts share the screen, and either may be reloaded", function()
	local function source(text)
		return `local gui = require("@std/imui") function Update() gui.label("{text}") end`
	end

	test.write("a.client.lua", source("a"))
	test.write("b.client.lua", source("b"))
	for _, name in { "b", "a" } do
		test.write(`{name}.client.lua`, source(name) .. " ")
		test.step(2)
		test.eq(math.abs(rectOf("a")[2] - rectOf("b")[2]), 35)
		test.eq(#test.find("Immediate"):GetChildren(), 2)
	end
end)

test.case("an argument or an option that is not understood warns once, and the window still shows", function()
	inWindow(function()
		gui.same_line(20)
		gui.label("%d ms", 16)
		gui.button("a", { 200, -1 })
	end, { alpha = 0.5 })
	test.step(3)

	for _, warning in
		{ "same_line takes no arguments", "label takes 1 argument", "not use a table as its size", "not use alpha" }
	do
		test.eq(#string.split(test.log(), warning), 2)
	end
	test.eq(drive.withText("a").Visible, true)
end)
