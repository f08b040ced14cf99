local build = require("./build")

local function listen(name, inputs, contexts)
	local action = Input.Action(name, inputs, contexts)
	return build.diary(action, { "Began", "Ended" }), action
end

test.case("an action begins with its first input and ends with its last", function()
	local heard, jump = listen("Jump", { "Space", "PadSouth" })
	test.keyDown("Space")
	test.key("PadSouth")
	test.eq({ heard, jump.Down, Input.Device }, { { "Began" }, true, "Gamepad" })
	test.keyUp("Space")
	test.eq({ heard, jump.Down }, { { "Began", "Ended" }, false })
end)

test.case("only the top context's actions fire, and a change ends those that are held", function()
	local walk, both = listen("Walk", { "W" }), listen("Map", { "W" }, { "game", "car" })
	local drive = listen("Drive", { "W" }, "car")

	test.keyDown("W")
	Input.PushContext("car")
	test.eq({ walk, both, drive }, { { "Began", "Ended" }, { "Began" }, {} })

	test.keyUp("W")
	test.key("W")
	Input.PushContext("radio")
	Input.PopContext("car")
	test.eq({ #walk, #drive, Input.Context }, { 2, 2, "radio" })
end)

test.case("actions are rebound, the UI's own too", function()
	local heard, jump = listen("Jump", { "J" })
	jump.Inputs = { "K" }
	test.key("J")
	test.key("K")
	test.eq({ #heard, jump.Inputs }, { 2, { "K" } })

	build.button("a", { 0, 0, 9, 9 }):CaptureFocus()
	local b = build.button("b", { 0, 20, 9, 9 })
	Input.UI.Down.Inputs, Input.UI.Submit.Inputs = { "S" }, { "E" }
	test.eq(build.press("Down S"), "a b")
	test.key("Enter")
	test.eq(b.WasActivated, false)
	test.key("E")
	test.eq(b.WasActivated, true)

	build.refuses(jump, "Inputs", { "Spcae" }, "did you mean Space?")
	build.refuses(jump, "Inputs", "Space", "an array of names")
end)

test.case("Space still jumps after a click on the HUD, and stops once focus is engaged", function()
	local heard = listen("Jump", { "Space" })
	local hud = build.button("hud", { 0, 0, 50, 50 })
	test.click(hud)
	test.key("Space")
	test.eq({ #heard, hud.WasActivated }, { 2, false })

	test.key("Tab")
	test.key("Space")
	test.eq({ #heard, hud.WasActivated }, { 2, true })
end)

test.case("an input that a script polls stays the game's, and one that the UI takes cannot be polled", function()
	build.button("hud", { 0, 0, 50, 50 })
	local heard = build.diary(Input, { "InputBegan", "InputEnded" })

	Input.KeyDown("Left")
	test.keyDown("Left")
	test.eq({ Focus.Current, Input.KeyDown("Left"), Input.KeyPressed("Left") }, { nil, true, true })

	test.keyDown("Right")
	test.eq({ Focus.Current.Name, Input.KeyDown("Right"), Input.KeyPressed("Left") }, { "hud", false, false })
	test.keyUp("Right")
	test.eq(heard, { "InputBegan Left false", "InputBegan Right true", "InputEnded Right true" })
end)

test.case("with nothing to focus, the UI takes nothing", function()
	local heard = build.diary(Input, { "InputBegan" })
	build.press("Tab Down Enter")
	test.eq(heard, { "InputBegan Tab false", "InputBegan Down false", "InputBegan Enter false" })
end)

test.case("a modal pushes the menu context and mutes polling", function()
	local inGame, inMenu = listen("Run", { "R" }), listen("Sort", { "R" }, "menu")
	test.keyDown("R")
	test.stick(1, 0)
	local modal = build.sized(nil, 9, 9, { Modal = true })
	test.step()
	test.eq({ inGame, Input.KeyDown("R"), Input.Stick("Left") }, { { "Began", "Ended" }, false, Vector2.zero })

	test.keyUp("R")
	test.key("R")
	modal.Visible = false
	test.step()
	test.eq({ #inGame, #inMenu, Input.Context, Input.Stick("Left") }, { 2, 2, "game", Vector2.new(1, 0) })
end)

test.case("the dead zone is round, and smaller on the way back", function()
	for _, case in
		{ { 0.13, 0.13, false }, { 0.15, 0.15, true }, { 0.17, 0, true }, { 0.1, 0, false }, { 0.17, 0, false } }
	do
		test.stick(case[1], case[2])
		test.eq(Input.Stick("Left") ~= Vector2.zero, case[3])
	end
end)

test.case("a stick's diagonal presses two directions for the game", function()
	local up, right = listen("Up", { "LeftStickUp" }), listen("Right", { "LeftStickRight" })
	test.stick(0.7, 0.7)
	test.eq({ up, right }, { { "Began" }, { "Began" } })
end)

test.case("CaptureNext keeps one input from everything else", function()
	local heard = listen("Jump", { "Escape" })
	build.diary(Input, { "InputBegan", "InputEnded" }, heard)
	task.spawn(function()
		table.insert(heard, Input.CaptureNext())
	end)
	test.key("Escape")
	test.eq(heard, { "Escape" })

	task.cancel(task.spawn(Input.CaptureNext))
	test.key("Escape")
	test.eq(#heard, 5)
end)

test.case("inputs have labels for people", function()
	local labels = {}
	for index, name in { "A", "Slash", "PageUp", "F11", "Numpad4", "MouseLeft", "PadSouth", "PadUp", "LeftStickUp" } do
		labels[index] = Input.DisplayName(name)
	end
	test.eq(labels, { "A", "/", "Page Up", "F11", "Numpad 4", "Left Click", "A", "D-pad Up", "Left Stick Up" })
end)

test.case("losing the window releases everything, and clicks nothing", function()
	local heard = listen("Sprint", { "Alt" })
	local node = build.button("a", { 0, 0, 50, 50 })
	build.diary(node, { "Released", "Activated" }, heard)
	node:CaptureFocus()
	test.keyDown("Alt")
	test.keyDown("Enter")
	test.rightStick(1, 0)

	test.leaveWindow()
	test.eq(heard, { "Began", "Released", "Ended" })
	test.eq({ Input.KeyDown("Alt"), Input.Stick("Right"), node.IsPressed }, { false, Vector2.zero, false })
end)

test.case("the server has no input or focus, and says so", function()
	for _, source in { "Input.KeyDown('A')", "return Focus.Current", "screen:CaptureFocus()" } do
		test.fails(function()
			test.server(source)
		end, "only for client scripts")
	end
end)
