local build = require("./build")

local function watch(name, inputs, context)
	local action = Input.Action(name, inputs, context)
	return action, build.diary(action, { "Began", "Ended" })
end

test.case("a held key is down again once a modal goes, with no second Began or Ended", function()
	local walk, signals = watch("Walk", { "D" })
	test.keyDown("D")

	local menu = build.part(screen, { Modal = true })
	test.step()
	test.eq(walk.Down, false)

	menu:Destroy()
	test.step()
	test.eq(walk.Down, true)

	test.keyUp("D")
	test.eq({ walk.Down, signals }, { false, { "Began", "Ended" } })
end)

test.case("a stick that was pushed in a menu walks once the menu goes", function()
	local walk, menu = watch("Walk", { "LeftStickRight" }), build.part(screen, { Modal = true })
	build.button("A", { 0, 0, 50, 50 }, menu)
	build.button("B", { 100, 0, 50, 50 }, menu)
	test.step()
	test.stick(1, 0)

	menu:Destroy()
	test.step(2)
	test.eq({ walk.Down, Input.Stick("Left").X }, { true, 1 })
end)

test.case("a held key follows the context", function()
	local walk, drive = watch("Walk", { "W" }), watch("Drive", { "W" }, "car")
	test.keyDown("W")

	Input.PushContext("car")
	test.eq({ walk.Down, drive.Down }, { false, true })
	Input.PopContext("car")
	test.eq({ walk.Down, drive.Down }, { true, false })
end)

test.case("a text box takes a held key from the game, and gives it back", function()
	local walk, box = watch("Walk", { "W" }), build.new("TextBox")
	test.keyDown("W")

	box:CaptureFocus()
	test.step()
	test.eq({ walk.Down, Input.KeyDown("W"), box.Text }, { false, false, "" })

	test.key("Enter")
	test.eq({ walk.Down, Input.KeyDown("W") }, { true, true })
end)

test.case("binding one direction keeps its whole set from engaging focus, but not the D-pad", function()
	local button = build.button("Pause", { 0, 0, 50, 50 })
	watch("Right", { "Right", "LeftStickRight" })

	test.key("Up")
	test.stick(0, 1)
	test.eq(Focus.Current, nil)

	test.key("PadUp")
	test.eq(Focus.Current, button)
end)
