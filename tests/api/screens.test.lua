-- The player's own screens: the core menu and the on-screen keyboard.
local build = require("./build")

local press = build.press

local function isPaused()
	local before = game.Time
	test.step(2)
	return game.Time == before
end

local function pad(buttons)
	press("Pad" .. string.gsub(buttons, " ", " Pad"))
end

test.case("the menu pauses both sides of a solo game, covers it, and keeps its input", function()
	test.server("function Update() screen.attr.ticks = (screen.attr.ticks or 0) + 1 end")
	local node = build.at(nil, { 0, 0, 50, 50 }, { UIClickable = true, BackgroundColor3 = "#ffffff" })
	local heard = build.diary(node, { "Activated", "FocusGained" })

	test.key("Escape")
	local ticks = test.server("return screen.attr.ticks")
	test.click(node)
	press("Tab Shift+Tab")
	test.eq({ isPaused(), heard, test.server("return screen.attr.ticks") }, { true, {}, ticks })
	assert(test.pixel(25, 25).R < 0.5, "the game is not dimmed")

	test.key("Enter")
	test.eq({ isPaused(), test.pixel(25, 25) }, { false, Vector3.one })
end)

test.case("what opens the menu closes it", function()
	for _, keys in { { "Escape", "Escape" }, { "PadStart", "PadStart" }, { "PadStart", "PadEast" } } do
		test.key(keys[1])
		test.eq(isPaused(), true)
		test.key(keys[2])
		test.eq(isPaused(), false)
	end
end)

test.case("an action may take Escape, but never Shift+Escape", function()
	local heard = build.diary(Input.Action("Pause", { "Escape" }), { "Began" })
	test.key("Escape")
	test.eq({ isPaused(), #heard }, { false, 1 })

	build.sized(nil, 9, 9, { Modal = true })
	task.spawn(function()
		repeat
			local captured = Input.CaptureNext()
		until captured == "F1"
	end)
	test.key("Shift+Escape")
	test.eq({ isPaused(), #heard }, { true, 1 })
end)

test.case("a game with a second player runs on, with its keys released", function()
	test.join()
	test.keyDown("W")
	test.key("Escape")
	test.eq({ isPaused(), Input.KeyDown("W") }, { false, false })
end)

test.case("a game cannot reach the menu", function()
	test.key("Escape")
	test.eq({ test.find("Menu"), Input.NodesAt(Vector2.new(640, 360)), Focus.Current }, { nil, {}, nil })
	test.fails(function()
		require("@shell")
	end, "no built-in module @shell")
end)

test.case("a pad types with the on-screen keyboard, and Done submits", function()
	local box = build.new("TextBox", nil, { MaxLength = 6 })
	local heard = build.diary(box, { "FocusLost" })
	pad("Down South")

	-- It starts on q. Left wraps round to p, and North is a space.
	pad("L2 South L2 Left South North Up South South West")
	test.eq({ box.Text, isPaused() }, { "Qp 0", false })

	pad("L1 L1 South South South")
	test.eq({ box.Text, heard }, { "Qp00 0", {} })
	pad("Start")
	test.eq({ heard, isPaused() }, { { "FocusLost true" }, false })
end)

test.case("the keyboard goes on cancel, for a real key, and with its box", function()
	local box = build.new("TextBox")
	local bare = test.pixel(640, 690)
	local function isShown()
		return test.pixel(640, 690) ~= bare
	end

	pad("Down South")
	test.eq(isShown(), true)
	pad("East")
	test.eq({ isShown(), box.IsFocused }, { false, true })

	pad("South South")
	test.key("Backspace")
	test.eq({ isShown(), box.Text }, { false, "" })

	pad("South")
	box:Destroy()
	test.step()
	test.eq(isShown(), false)
end)
