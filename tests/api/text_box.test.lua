local build = require("./build")

local FAMILY = "👨\u{200D}👩\u{200D}👧"

local press = build.press

local function focusedBox(properties)
	local box = build.new("TextBox", nil, properties)
	box:CaptureFocus()
	return box
end

local function afterTyping(box, keys)
	press(keys)
	test.type("|")
	return box.Text
end

local function inkTo(right, y)
	local rightmost = 0
	for x = 0, right do
		rightmost = if test.pixel(x, y).R > 0.6 then x else rightmost
	end
	return rightmost
end

test.case("the caret moves and erases by grapheme", function()
	local box = focusedBox({ Text = `a{FAMILY}e\u{301}🇫🇷` })
	test.eq(afterTyping(box, "Left Backspace Left Delete"), "a|🇫🇷")
end)

test.case("Ctrl moves and erases by word, and Shift selects", function()
	for keys, expected in
		{
			["Ctrl+Left"] = "it's two, |three",
			["Ctrl+Backspace Ctrl+Backspace"] = "it's |",
			["Home Ctrl+Right"] = "it's| two, three",
			["Home Ctrl+Delete"] = "| two, three",
			["Shift+Left Shift+Left"] = "it's two, thr|",
			["Ctrl+Shift+Left Left"] = "it's two, |three",
			["Left Shift+Home"] = "|e",
			["Ctrl+A"] = "|",
		}
	do
		test.eq(afterTyping(focusedBox({ Text = "it's two, three" }), keys), expected)
	end
end)

test.case("a click places the caret, a drag selects, and a double click takes a word", function()
	local label = build.new("TextLabel", nil, { Text = "one ", TextSize = 16, Visible = false })
	local box = focusedBox({ Text = "one two three" })
	local x = 12 + label.TextBounds.X + 6

	test.click(x, 20)
	test.click(x, 20)
	test.type("2")
	test.eq(box.Text, "one 2 three")

	test.move(0, 20)
	test.down()
	test.move(x - 3, 300)
	test.up()
	test.type("1+")
	test.eq(box.Text, "1+2 three")
end)

test.case("cut, copy and paste go between boxes, and a line break does not enter one line", function()
	local source = focusedBox({ Text = "two\nlines", MultiLine = true })
	press("Ctrl+A Ctrl+C Shift+Left Ctrl+Home Ctrl+Shift+End Ctrl+X")
	local target = focusedBox()
	press("Ctrl+V Ctrl+V")
	test.eq({ source.Text, target.Text }, { "", "two linestwo lines" })
end)

test.case("undo takes back a word at a time, and redo returns it", function()
	local box = focusedBox()
	for letter in string.gmatch("big cat", ".") do
		test.type(letter)
	end

	local seen = {}
	for index, key in { "Backspace", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Y" } do
		test.key(key)
		seen[index] = box.Text
	end
	test.eq(seen, { "big ca", "big cat", "big", "", "big", "big cat" })
end)

test.case("MaxLength counts what the player sees, and only limits the player", function()
	local box = focusedBox({ MaxLength = 2 })
	test.type(`{FAMILY}e`)
	test.type("\u{301}")
	test.type("x")
	test.eq(box.Text, `{FAMILY}e\u{301}`)

	box.Text = "longer"
	test.key("Backspace")
	test.eq(box.Text, "longe")
end)

test.case("a password shows dots, and cannot be copied", function()
	focusedBox({ Text = "public" })
	press("Ctrl+A Ctrl+C")
	local box = focusedBox({ Password = true })
	test.type(`a{FAMILY} b`)
	test.eq(box.DisplayText, "••••")

	press("Ctrl+A Ctrl+X")
	local other = focusedBox()
	test.key("Ctrl+V")
	test.eq({ box.Text, other.Text }, { `a{FAMILY} b`, "public" })
end)

test.case("an input method has the keys while it composes, and only its commit is typed", function()
	local box = focusedBox({ Text = "ab" })
	local heard = build.diary(box, { "Changed", "FocusLost" })
	test.key("Left")
	local width = box.TextBounds.X

	test.compose("nihon")
	assert(box.TextBounds.X > width + 30, "the composition is not shown")
	press("Backspace Left Enter Escape Tab")
	test.eq({ box.Text, heard }, { "ab", {} })

	test.type("日本")
	test.compose("x")
	test.compose("")
	test.key("Backspace")
	test.eq(heard, { "Changed Text a日本b ab", "Changed Text a日b a日本b" })
end)

test.case("many lines: Enter breaks, Up and Down keep their column, and Ctrl+Enter submits", function()
	local box = focusedBox({ MultiLine = true })
	local heard = build.diary(box, { "FocusLost" })
	test.type("HHHH\r\nH")
	test.key("Enter")
	test.type("HHH")

	test.eq(afterTyping(box, "Up Up"), "HHH|H\nH\nHHH")
	test.eq(afterTyping(box, "Down Home"), "HHH|H\n|H\nHHH")
	test.key("Ctrl+Enter")
	test.eq(heard, { "FocusLost true" })
end)

test.case("one line: Left and Right stay, Up and Down leave, and Escape lets go", function()
	focusedBox({ Name = "box" })
	build.button("beside", { 300, 0, 40, 40 })
	build.button("below", { 0, 100, 40, 40 })
	test.eq(press("Right Space Down Up PadRight Left Escape"), "box box below box beside box -")
end)

test.case("typing is never the game's, and the game has its keys back after Enter", function()
	local heard = build.diary(Input.Action("Walk", { "W", "Up" }), { "Began" })
	test.click(build.new("TextBox"))
	press("W Up")
	test.eq(heard, {})
	press("Enter Up")
	test.eq(heard, { "Began" })
end)

test.case("a held Backspace repeats", function()
	local box = focusedBox({ Text = "0123456789" })
	test.keyDown("Backspace")
	test.step(30)
	test.eq(box.Text, "012345")
end)

test.case("a script may filter what is typed", function()
	local box = focusedBox()
	box.Changed:Connect(function(_, text)
		box.Text = string.gsub(text, "%D", "")
	end)
	for _, typed in { "1", "x", "3" } do
		test.type(typed)
	end
	test.key("Left")
	test.type("2é")
	test.type("2")
	test.eq(box.Text, "1223")
end)

test.case("long text stays inside the box, which scrolls to the caret", function()
	local box = focusedBox({ Size = Vector2.new(100, 40), CursorColor3 = "#ff0000", TextColor3 = "#00ff00" })
	test.click(box)
	test.type(string.rep("W", 50))
	test.near(inkTo(300, 20), 88, 1)
	for x = 100, 300 do
		test.eq(test.pixel(x, 20).G > 0.95, false)
	end

	test.key("Home")
	test.near(inkTo(300, 20), 12, 1)
end)

test.case("the caret blinks, and between blinks a frame paints nothing", function()
	focusedBox()
	test.step()
	local painted = 0
	for _ = 1, 70 do
		test.step()
		painted += Profiler.Frame().NodesPainted
	end
	test.eq(painted, 2)
end)

test.case("a Mac's Command moves and erases by line, and with Up or Down by the whole text", function()
	local box = build.new("TextBox", screen, { MultiLine = true, Text = "one two\nthree four\nfive six" })
	box:CaptureFocus()

	for _, step in
		{
			{ "Super+Backspace", "one two\nthree four\n|" },
			{ "Super+Up Down Super+Right", "one two\nthree four|\n" },
			{ "Super+Left", "one two\n|three four\n" },
			{ "Super+Up Shift+Super+Right", "|\nthree four\n" },
			{ "Super+Down", "\nthree four\n|" },
		}
	do
		build.press(step[1])
		test.type("|")
		test.eq(box.Text, step[2])
		test.key("Backspace")
	end
end)
