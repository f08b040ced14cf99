local function forPad(id, inputs)
	local action = Input.Action(`Pad {id}`, inputs)
	action.Pad = id
	return action
end

test.case("each pad holds its own action, and an action with no pad hears them all", function()
	local one, two, any = forPad(1, { "PadSouth", "Space" }), forPad(2, { "PadSouth" }), forPad(nil, { "PadSouth" })
	local function read()
		return { one.Down, two.Down, any.Down, two.Pressed }
	end

	test.pad(1)
	test.keyDown("PadSouth")
	test.eq(read(), { true, false, true, false })
	test.pad(2)
	test.keyDown("PadSouth")
	test.eq(read(), { true, true, true, true })
	test.pad(1)
	test.keyUp("PadSouth")
	test.eq(read(), { false, true, true, false })
	test.eq({ Input.Pads[1]:Down("PadSouth"), Input.Pads[2]:Down("PadSouth") }, { false, true })

	test.keyDown("Space")
	test.eq(one.Down, true)
end)

test.case("two sticks push two ways at once", function()
	local left, right = forPad(1, { "LeftStickLeft" }), forPad(2, { "LeftStickRight" })
	test.pad(1)
	test.stick(-0.6, 0)
	test.pad(2)
	test.stick(1, 0)

	test.eq({ left.Down, right.Down }, { true, true })
	test.near(Vector2.new(left.Value, right.Value), Vector2.new(0.5, 1))
	test.near(Input.Pads[1]:Stick("Left"), Vector2.new(-0.6, 0))
end)

test.case("Value rises from the dead zone's edge, follows a trigger, and is 1 for a key", function()
	local go = Input.Action("Go", { "LeftStickUp", "PadR2", "W" })

	for push, value in { [0.1] = 0, [0.2] = 0, [0.4] = 0.25, [1] = 1, [-1] = 0 } do
		test.stick(0, push)
		test.near(go.Value, value)
	end
	test.stick(0, 0)

	test.pad(1)
	test.trigger("Right", 0.3)
	test.eq({ go.Value, go.Down, Input.Pads[1]:Trigger("Right") }, { 0.3, false, 0.3 })
	test.keyDown("W")
	test.eq(go.Value, 1)
end)

test.case("a tap within one frame is Pressed on that frame alone", function()
	local jump = Input.Action("Jump", { "J" })

	test.key("J")
	test.eq({ jump.Pressed, jump.Down }, { true, false })
	test.step()
	test.eq(jump.Pressed, false)
end)

test.case("an unplugged pad lets go, and comes back as the same pad", function()
	local jump, heard = forPad(2, { "PadSouth" }), {}
	Input.GamepadDisconnected:Connect(function(_, pad)
		table.insert(heard, { pad.Id, jump.Down })
	end)

	test.pad(2)
	local pad = Input.Pads[1]
	test.keyDown("PadSouth")
	test.unplug()
	test.eq({ heard, Input.Pads, pad.IsConnected, pad.Name }, { { { 2, false } }, {}, false, "Pad 2" })

	test.pad(2)
	test.pad(1)
	test.eq({ Input.Pads[2], pad.IsConnected }, { pad, true })
end)

test.case("a modal takes each pad, and gives back what is still held with no Began", function()
	local run, begun = forPad(1, { "LeftStickRight" }), 0
	run.Began:Connect(function()
		begun += 1
	end)
	test.pad(1)
	test.stick(1, 0)

	local menu = Instance.new("TextButton", screen)
	menu.Modal = true
	test.step(2)
	test.eq({ run.Down, run.Value, Input.Pads[1]:Stick("Left") }, { false, 0, Vector2.zero })

	menu:Destroy()
	test.step(2)
	test.eq({ run.Down, run.Value, begun }, { true, 1, 1 })
end)

test.case("a cursor is a shape or an image, and anything else lists the shapes", function()
	local button = Instance.new("TextButton", screen)
	test.eq({ Input.Cursor, button.Cursor }, { "Default", "Default" })

	for _, owner in { Input, button } do
		owner.Cursor = "assets/quarters.jpg"
		owner.Cursor = "Hand"
		test.fails(function()
			owner.Cursor = "hand"
		end, "Default, Hidden, Hand")
		test.eq(owner.Cursor, "Hand")
	end
end)

test.case("reloading the script that held and hid the pointer frees it", function()
	test.write("a.client.lua", "Input.MouseBehavior, Input.Cursor = 'LockCenter', 'Hidden'")
	test.eq({ Input.MouseBehavior, Input.Cursor }, { "LockCenter", "Hidden" })
	test.write("a.client.lua", "")
	test.eq({ Input.MouseBehavior, Input.Cursor }, { "Default", "Default" })
end)
