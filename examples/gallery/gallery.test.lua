local function open(page)
	test.click(test.find(page))
	test.step(20)
end

local function textOf(name)
	test.step(2)
	return test.find(name).Text
end

test.case("Tab goes round every control that is not disabled", function()
	local first, visited = Focus.Current, 0
	repeat
		visited += 1
		test.key("Tab")
	until Focus.Current == first

	-- Seven pages and the theme; then three buttons, four switches, a slider, a dropdown, three text boxes and eight
	-- saves, in each theme.
	test.eq(visited, 8 + 3 * 20)
end)

test.case("the controls look as they did, at scales 1 and 1.5", function()
	test.snapshot("gallery")
	test.resize(1280, 720, 1.5)
	test.snapshot("gallery-1.5")
end)

for _, page in { "Skins", "Text", "Layout", "Effects" } do
	test.case(`the {page} page looks as it did`, function()
		open(page)
		test.snapshot(string.lower(page))
	end)
end

test.case("the dropdown changes the theme", function()
	test.click(test.find("Theme"))
	test.key("Down")
	test.key("Down")
	test.key("Enter")
	test.eq(Styles.Theme, "pixel")
end)

test.case("the dial refills in two seconds", function()
	open("Skins")
	test.click(test.find("Cast"))
	test.step(60)
	test.near(test.find("Dial").Progress, 0.5, 0.05)
end)

test.case("a link says where it leads", function()
	open("Text")
	local corner = test.find("Links").AbsolutePosition
	test.click(corner.X + 20, corner.Y + 10)
	test.eq(textOf("Followed"), 'You followed "map".')
end)

test.case("Polish has one plural for 2 and another for 5", function()
	open("Text")
	test.click(test.find("Language"))
	test.key("Down")
	test.key("Down")
	test.key("Enter")
	test.eq(textOf("Gems"), "2 klejnoty")

	test.find("Count"):CaptureFocus()
	for _ = 1, 3 do
		test.key("Right")
	end
	test.eq(textOf("Gems"), "5 klejnotów")
end)

test.case("the code can be selected, and not typed over", function()
	open("Input")
	test.click(test.find("Select"))
	test.type("x")
	test.eq(textOf("Code"), "Room code: KELP-42")
	test.eq(textOf("Caret"), "CursorPosition: 19\nSelectionStart: 12")
end)

test.case("each thing that the player does is counted once", function()
	open("Input")
	test.click(test.find("Target"))
	test.click(test.find("Target"))
	test.down("MouseRight")
	test.up("MouseRight")
	test.click(test.find("Message"))
	test.type("a")
	test.key("Enter")

	for _, name in { "WasDoubleClicked", "WasRightClicked", "WasChanged", "WasSubmitted" } do
		test.eq(textOf(name), `{name}: 1`)
	end

	local corner = test.find("Target").AbsolutePosition
	test.move(corner.X + 10, corner.Y + 10)
	test.down()
	test.move(corner.X + 40, corner.Y + 10)
	test.eq(textOf("IsDragging"), "IsDragging: true")
end)

test.case("the crate comes and goes with its page", function()
	open("Panels")
	assert(test.find("Crate"), "there is no crate")
	open("Controls")
	test.eq(test.find("Crate"), nil)
end)
