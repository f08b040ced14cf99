local build = require("./build")

local RED, GREEN, BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)
local CHANGES = { "Changed", "Activated" }

local press = build.press

local function control(prefab, place, properties)
	local node = build.new(prefab, nil, properties)
	node.Name, node.Position, node.Size = prefab, Vector2.new(place[1], place[2]), Vector2.new(place[3], place[4])
	return node
end

local function dropdown(count, top)
	local options = {}
	for index = 1, count do
		options[index] = `Option {index}`
	end
	return control("Dropdown", { 10, top, 200, 40 }, { Options = options, ListColor3 = BLUE, HighlightColor3 = RED })
end

test.case("every control starts with a usable size, and looks different in each state", function()
	for _, prefab in { "TextButton", "ImageButton", "TextBox", "Toggle", "Checkbox", "Slider", "Dropdown" } do
		local node = build.new(prefab, nil, { Position = Vector2.new(10, 10) })
		local size, seen = node.AbsoluteSize, {}
		assert(size.X >= 24 and size.Y >= 24, `{prefab} is {size}`)

		local function look(state)
			local sum = Vector3.zero
			for x = 4, 16 + size.X do
				sum += test.pixel(x, 10 + size.Y / 2)
			end
			assert(not seen[sum], `{prefab} looks the same {state} as {seen[sum]}`)
			seen[sum] = state
		end

		test.move(600, 600)
		look("at rest")
		test.move(12, 12)
		look("hovered")
		test.down()
		look("pressed")
		test.move(600, 600)
		test.up()
		test.key("Tab")
		look("focused")
		node.Disabled = true
		test.step()
		look("disabled")
		node:Destroy()
	end
end)

test.case("a button grows with its text until it is given a size", function()
	local node = build.new("TextButton", nil, { Text = string.rep("wide ", 10) })
	assert(node.AbsoluteSize.X > node.TextBounds.X, "the text overflows")
	node.Size = UDim2.fromOffset(30, 10)
	test.eq(node.AbsoluteSize, Vector2.new(30, 10))
end)

test.case("a toggle flips by click and submit, steps by arrow, and is silent for a script", function()
	local toggle = control("Toggle", { 0, 0, 60, 30 }, { OnColor3 = GREEN, OffColor3 = RED, KnobColor3 = BLUE })
	local heard = build.diary(toggle, CHANGES)
	test.near(test.pixel(15, 15), BLUE)
	test.near(test.pixel(45, 15), RED)

	test.click(toggle)
	test.eq(heard, { "Changed On true false", "Activated" })
	test.near(test.pixel(15, 15), GREEN)

	press("Up Down Down PadRight PadSouth")
	toggle.On = true
	test.step()
	test.eq(#heard, 8)
end)

test.case("a checkbox's label is part of it, and arrows leave it", function()
	local box = build.new("Checkbox", nil, { Text = "Remember me" })
	build.button("below", { 0, 100, 50, 50 })
	test.click(box.AbsoluteSize.X - 2, 10)
	test.eq({ box.On, press("Down") }, { true, "below" })
end)

test.case("a slider follows a drag past its ends, and activates once", function()
	local slider = control("Slider", { 100, 0, 220, 20 }, { Steps = 5 })
	local heard = build.diary(slider, CHANGES)
	test.move(160, 10)
	test.down()
	test.move(165, 10)
	test.move(900, 300)
	test.up()
	test.eq(heard, { "Changed Value 1 0", "Changed Value 4 1", "Activated" })
end)

test.case("another control's colour or style leaves a slider a slider", function()
	local slider = control("Slider", { 0, 0, 220, 20 }, { Steps = 11, KnobColor3 = RED, Style = "Dropdown" })
	test.click(110, 10)
	test.eq({ slider.Value, slider.On, slider.Open }, { 5, false, false })
end)

test.case("a slider's Value is whole and clamped, whatever the order of writes", function()
	local slider = build.part(nil, { Value = 7.4 })
	test.eq(slider.Value, 1)
	slider.Steps = 11
	test.eq(slider.Value, 7)
	slider.Value = -3
	test.eq(slider.Value, 0)
	build.refuses(slider, "Steps", 256, "2 to 255")
end)

test.case("a pad steps a slider along its track and leaves it across, and a keyboard always steps", function()
	local slider = control("Slider", { 0, 0, 20, 200 }, { Steps = 5, TrackAxis = "Vertical" })
	build.button("beside", { 100, 0, 50, 200 })
	test.click(10, 2)
	test.eq(slider.Value, 4)

	test.eq({ press("PadDown Left Down Right"), slider.Value }, { "Slider Slider Slider Slider", 2 })
	test.eq({ press("PadRight"), slider.Value }, { "beside", 2 })
end)

test.case("a progress bar fills its share, with a colour or an image, and takes no input", function()
	local bar = control("ProgressBar", { 0, 0, 200, 40 }, { ProgressColor3 = BLUE, ProgressTrackColor3 = GREEN })
	bar.Progress = 0.3
	test.near(test.pixel(59, 10), BLUE)
	test.near(test.pixel(60, 10), GREEN)

	bar.ProgressImage = "assets/quarters.png"
	test.near(test.pixel(55, 10), RED)
	bar.Progress = 7
	test.eq({ bar.Progress, press("Tab") }, { 1, "-" })
end)

test.case("a dropdown's list covers all else, and a click chooses from it", function()
	local menu = dropdown(3, 10)
	menu.Parent = build.sized(nil, 300, 55, { ClipsDescendants = true })
	local cover = build.at(nil, { 0, 55, 300, 300 }, { UIClickable = true, BackgroundColor3 = GREEN, Popup = true })
	test.click(menu)
	local heard = build.diary(menu, CHANGES)
	test.near(test.pixel(170, 110), BLUE)

	test.move(170, 110)
	test.near(test.pixel(170, 110), RED)
	test.click(170, 110)
	test.eq(heard, { "Changed SelectedIndex 2 0", "Activated" })
	test.eq({ menu.Open, menu.DisplayText, cover.WasActivated, #menu:GetChildren() }, { false, "Option 2", false, 0 })
	test.near(test.pixel(170, 110), GREEN)
end)

test.case("a dropdown closes unchanged on cancel, on Tab, on a click elsewhere and when hidden", function()
	local menu = dropdown(3, 10)
	local other = build.button("other", { 500, 0, 50, 50 })

	for _, close in { "Escape", "PadEast", "Tab", "click", "hide" } do
		menu.Open = true
		test.eq(press("Down"), "Dropdown")
		if close == "click" then
			test.click(other)
		elseif close == "hide" then
			menu.Visible = false
			test.step()
		else
			test.key(close)
		end
		test.eq({ menu.Open, menu.SelectedIndex, other.WasActivated }, { false, 0, false })
	end
end)

test.case("a long list opens upwards at the bottom of the window, and scrolls", function()
	local menu = dropdown(1000, 670)
	menu:CaptureFocus()
	press("Enter End Up")
	test.near(test.pixel(170, 610), RED)
	test.near(test.pixel(170, 716), Color3.new())
	press("Enter Enter")
	test.eq(menu.SelectedIndex, 999)

	test.move(100, 640)
	test.wheel(-34 * 100)
	test.click(100, 640)
	test.eq(menu.SelectedIndex, 899)
end)

test.case("Options takes only an array of strings, and may change under an open list", function()
	local menu = dropdown(5, 10)
	build.refuses(menu, "Options", { "a", 2 }, "Options expects an array of strings, got a table with a number at [2]")
	build.refuses(menu, "Options", { [2] = "a" }, "nothing at [1]")

	menu.Open = true
	test.key("End")
	menu.Options = { "only" }
	test.key("Enter")
	test.eq({ menu.SelectedIndex, menu.Options }, { 1, { "only" } })

	menu.Options, menu.Text = {}, "Nothing"
	press("Enter Down Enter")
	test.eq({ menu.DisplayText, menu.Open }, { "Nothing", false })
end)

test.case("what a player does to the server's control stays on that client", function()
	test.server([[Instance.new("Toggle", screen)]])
	press("Tab Enter")
	test.eq({ test.find("Toggle").On, test.server("return screen:GetChildren()[1].On") }, { true, false })
end)
