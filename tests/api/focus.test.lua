local build = require("./build")

local button, press = build.button, build.press

-- Buttons named a, b, c… from the top down.
local function column(count, parent)
	local buttons = {}
	for index = 1, count do
		buttons[index] = button(string.char(96 + index), { 0, index * 30 - 30, 100, 30 }, parent)
	end
	return table.unpack(buttons)
end

local function dialog(name)
	local node = build.at(nil, { 300, 0, 200, 100 }, { Modal = true })
	button(name, { 0, 0, 50, 50 }, node)
	node.Cancelled:Connect(function()
		node:Destroy()
	end)
	return node
end

test.case("Tab follows layout order, wraps, and skips what cannot have focus", function()
	local a, b, c, d = column(5, build.part(nil, { Axis = "Vertical" }))
	a.LayoutOrder, b.Disabled, c.Focusable, d.Visible = 1, true, false, false
	build.sized(nil, 9, 9, { Name = "plain", Focusable = true })

	test.eq(press("Tab Tab Tab Tab Shift+Tab Alt+Tab"), "e a plain e plain plain")
	test.eq({ a.Focusable, c.Focusable, screen.Focusable }, { true, false, false })
end)

test.case("a gapless grid is walked cell by cell, and focus stays at its edge", function()
	local grid = build.part(nil, { Columns = 3, CellSize = Vector2.new(33.3, 20) })
	column(8, grid)
	test.eq(press("Up Right Down Right Right Down Left Left Up"), "a b e f f h g g d")
end)

test.case("an explicit neighbour wins while it is usable, and a clone's leads to the copy", function()
	local group = build.part()
	local a, _, c = column(3, group)
	a.NextDown, a.NextUp = c, c
	a:CaptureFocus()
	test.eq(press("Down"), "c")

	local copy = group:Clone()
	test.eq(copy:FindFirstChild("a").NextDown, copy:FindFirstChild("c"))

	a:CaptureFocus()
	c:Destroy()
	test.eq({ press("Up Down"), a.NextDown }, { "a b", nil })
end)

test.case("a neighbour that the server names is followed on the client", function()
	test.server([[
		local build = require("./build")
		build.button("near", { 0, 0, 9, 9 }).NextLeft = build.button("far", { 500, 0, 9, 9 })
	]])
	test.eq(press("Tab Left"), "near far")
end)

test.case("focus signals fire in order, for the node and for every node", function()
	local a, b = column(2)
	local heard = build.diary(Focus, { "Changed" })
	build.diary(Input, { "NodeActivated" }, heard)
	build.diary(a, { "FocusGained", "FocusLost" }, heard)

	Focus.Current = a
	test.click(b)
	b:ReleaseFocus()
	test.eq(heard, { "FocusGained", "Changed a", "FocusLost false", "Changed b a", "NodeActivated b", "Changed b" })
end)

test.case("submit presses on the way down and activates on the way up, unless focus has moved", function()
	local a = column(2)
	local heard = build.diary(a, { "Pressed", "Released", "Activated" })
	a:CaptureFocus()

	test.keyDown("Space")
	test.step(60)
	test.eq({ heard, a.IsPressed }, { { "Pressed" }, true })
	test.keyUp("Space")

	test.keyDown("PadSouth")
	test.key("Down")
	test.keyUp("PadSouth")
	test.eq(heard, { "Pressed", "Released", "Activated", "Pressed", "Released" })
end)

test.case("a held direction repeats after 0.4 s, and then every 0.1 s", function()
	column(9):CaptureFocus()
	test.keyDown("Down")
	for _, moment in { { 23, "b" }, { 1, "c" }, { 5, "c" }, { 1, "d" } } do
		test.step(moment[1])
		test.eq(Focus.Current.Name, moment[2])
	end

	test.keyUp("Down")
	test.step(60)
	test.eq(Focus.Current.Name, "d")
end)

test.case("a stick that wobbles at its threshold, or leans, is one step", function()
	column(9, build.part(nil, { Columns = 3 })):CaptureFocus()
	for _, y in { -0.3, -0.52, -0.45, -0.55, -0.4, -0.6, 0 } do
		test.stick(0, y)
	end
	test.eq(Focus.Current.Name, "d")

	test.stick(0.75, -0.65)
	test.eq(Focus.Current.Name, "e")
end)

test.case("focus moves on from a node that goes, and waits beside one that is disabled", function()
	local _, b, c, d = column(5)
	b:CaptureFocus()
	b.Size = UDim2.fromOffset(100, 29)
	test.step()
	b:Destroy()
	test.eq(Focus.Current.Name, "a")

	d:CaptureFocus()
	c.Visible, d.Disabled = false, true
	test.eq({ Focus.Current, d.IsFocused }, { nil, false })
	test.eq(press("Down"), "e")
end)

test.case("focus that a click gave just clears, and a node that cannot have it is refused", function()
	local a, b = column(3)
	test.click(a)
	a:Destroy()
	b.Visible = false
	test.eq({ b:CaptureFocus(), screen:CaptureFocus(), Focus.Current }, { false, false, nil })
end)

test.case("nested frames scroll to the focus, and a list is finished before it is left", function()
	local outer = build.sized(nil, 200, 100, { CanvasSize = UDim2.new() })
	local inner = build.at(outer, { 0, 150, 200, 45 }, { CanvasSize = UDim2.new() })
	column(4, inner):CaptureFocus()
	button("footer", { 0, 100, 100, 30 })
	test.eq(outer.CanvasPosition.Y, 80)

	test.eq(press("Down Down Down"), "b c d")
	test.eq({ inner.CanvasPosition.Y, build.place(Focus.Current) }, { 75, { 0, 70, 100, 30 } })
	test.eq(press("Down Up"), "footer d")
end)

test.case("the ring is for keys and pads, and goes with a click", function()
	local a = build.at(nil, { 20, 20, 50, 50 }, { UIClickable = true })
	local function hasRing()
		return test.pixel(45, 20).Magnitude > 1
	end

	test.click(a)
	test.eq(hasRing(), false)
	test.key("PadDown")
	test.eq(hasRing(), true)
	test.click(a)
	test.eq(hasRing(), false)
end)

test.case("a modal confines focus and the pointer, and each gives focus back in turn", function()
	local _, b = column(2)
	b:CaptureFocus()
	dialog("first")
	test.eq(press("Left Tab"), "first first")

	test.click(b)
	test.eq({ b.WasActivated, b.IsHovered, b:CaptureFocus() }, { false, false, false })

	dialog("second")
	test.eq(press("Tab Escape PadEast"), "second first b")
end)

test.case("a modal that closes under another leaves it the way back", function()
	column(1):CaptureFocus()
	local lower = dialog("lower")
	test.step()
	dialog("upper")
	test.step()
	lower:Destroy()
	test.eq(press("Tab Escape"), "upper a")
end)

test.case("a menu keeps the pad through a modal with nothing to focus, and through a form's Enter", function()
	Input.Action("Duck", { "PadDown" })
	local a = column(2)
	a:CaptureFocus()
	local loading = build.sized(nil, 9, 9, { Modal = true })
	test.step()
	loading:Destroy()
	test.eq(press("PadDown"), "b")

	a:AddComponent("UITextInput")
	test.eq(press("Up Enter PadDown"), "a - b")
end)

test.case("a held direction does not bring back focus that has been cleared", function()
	column(9):CaptureFocus()
	test.keyDown("Down")
	Focus.Current = nil
	test.step(60)
	test.eq(Focus.Current, nil)
end)

test.case("a new screen starts from its first node, wherever the last one was left", function()
	local old = button("old", { 0, 500, 9, 9 })
	old:CaptureFocus()
	old.Disabled = true
	test.step()
	old:Destroy()
	column(3)
	test.eq(press("Down"), "a")
end)

test.case("a mouse button can cancel a modal, whose context is under one pushed after it", function()
	Input.UI.Cancel.Inputs = { "MouseRight" }
	local modal = dialog("yes")
	Input.PushContext("bag")
	test.step()
	test.eq(Input.Context, "bag")

	test.down("MouseRight")
	test.eq(modal:IsAlive(), false)
end)

test.case("a modal that is filled late takes focus then", function()
	column(1):CaptureFocus()
	local empty = build.sized(nil, 9, 9, { Modal = true })
	test.eq(Focus.Current, nil)
	button("late", { 0, 0, 9, 9 }, empty)
	test.eq(Focus.Current.Name, "late")
end)
