local widgets = require("@std/widgets")

local function pad(name, x, heard)
	local button = Instance.new("TextButton", screen)
	button.Name, button.Position, button.Size = name, UDim2.fromOffset(x, 0), UDim2.fromOffset(100, 100)

	for _, signal in { "Pressed", "Released", "Activated" } do
		button[signal]:Connect(function()
			table.insert(heard, `{name} {signal}`)
		end)
	end
	return button
end

local function spawnCharacter()
	test.server([[
		local floor = Instance.new("Part", World)
		floor.Size, floor.Position = vector.create(200, 1, 200), vector.create(0, -0.5, 0)
		Instance.new("SpawnLocation", World).Position = vector.create(0, -0.4, 0)
	]])
	test.step(30)
	return Players.LocalPlayer.Character
end

test.case("each finger holds a node of its own, and is listed", function()
	local heard = {}
	local a, b, c = pad("A", 0, heard), pad("B", 200, heard), pad("C", 400, heard)

	test.touchDown(a)
	test.touchDown(b, 2)
	test.touchDown(450, 50, 3)
	test.touchMove(60, 70)
	test.eq({ a.IsPressed, b.IsPressed, c.IsPressed }, { true, true, true })
	test.eq(Input.Touches[1], { Id = 1, Position = Vector2.new(60, 70), Delta = Vector2.new(10, 20), Node = a })
	test.eq({ Input.Touches[2].Node, Input.Touches[3].Node }, { b, c })

	test.touchUp(2)
	test.touchMove(900, 500)
	test.touchUp()
	test.touchUp(3)
	test.eq(
		table.concat(heard, ", "),
		"A Pressed, B Pressed, C Pressed, B Released, B Activated, A Released, C Released, C Activated"
	)
	test.eq({ #Input.Touches, a.IsHovered, b.IsHovered, c.IsHovered }, { 0, false, false, false })
end)

test.case("a second finger on a held node does nothing", function()
	local heard = {}
	local a = pad("A", 0, heard)

	test.touchDown(a)
	test.touchDown(a, 2)
	test.eq(Input.ButtonDown("MouseLeft"), false)
	test.touchUp(2)
	test.eq({ heard, a.IsPressed }, { { "A Pressed" }, true })
end)

test.case("with one finger on a node, another is the game's pointer, in either order", function()
	local a = pad("A", 0, {})

	test.touchDown(a)
	test.touchDown(500, 300, 2)
	test.eq({ a.IsPressed, Input.ButtonDown("MouseLeft"), Input.Pointer }, { true, true, Vector2.new(500, 300) })

	test.touchUp()
	test.touchDown(a)
	test.eq({ a.IsPressed, Input.ButtonDown("MouseLeft"), Input.Pointer }, { true, true, Vector2.new(500, 300) })
end)

test.case("a finger lets go, with no click, when its node is hidden or the window is lost", function()
	local heard = {}
	local a, b = pad("A", 0, heard), pad("B", 200, heard)

	test.touchDown(500, 300)
	test.touchDown(a, 2)
	test.touchDown(b, 3)
	a.Visible = false
	test.step()
	test.leaveWindow()
	test.eq({ table.concat(heard, ", "), #Input.Touches }, { "A Pressed, B Pressed, A Released, B Released", 0 })
end)

test.case("two fingers move two sliders", function()
	local sliders = {}
	for index = 1, 2 do
		local slider = Instance.new("Slider", screen)
		slider.Position, slider.Size, slider.Steps = UDim2.fromOffset(0, 100 * index), UDim2.fromOffset(400, 40), 3
		sliders[index] = slider
		test.touchDown(5, 100 * index + 20, index)
	end

	test.touchMove(395, 120, 1)
	test.touchMove(200, 220, 2)
	test.eq({ sliders[1].Value, sliders[2].Value }, { 2, 1 })
end)

test.case("a touch button and stick show once a finger is used, and drive their actions", function()
	local fire, right, heard = Input.Action("Fire", {}), Input.Action("Right", { "D" }), {}
	fire.Began:Connect(function()
		table.insert(heard, "began")
	end)
	fire.Ended:Connect(function()
		table.insert(heard, "ended")
	end)
	local button = widgets.TouchButton({ Parent = screen, Action = fire, Position = UDim2.fromOffset(400, 0) })
	local stick = widgets.TouchStick({ Parent = screen, Right = right })
	test.step()
	test.eq({ button.Visible, stick.Visible, button.Text }, { false, false, "Fire" })

	test.touchDown(700, 500)
	test.touchUp()
	test.touchDown(stick)
	test.eq(right.Down, false)
	test.touchMove(300, 66)
	test.touchDown(button, 2)
	test.eq({ right.Down, fire.Down, Focus.Current }, { true, true, nil })

	button:Destroy()
	test.touchUp()
	test.eq({ right.Down, heard }, { false, { "began", "ended" } })
	test.key("A")
	test.eq(stick.Visible, false)
end)

test.case("a driven action rests outside its context", function()
	local fire = Input.Action("Fire", {})

	fire:Drive(1)
	Input.PushContext("map")
	fire:Drive(1)
	test.eq(fire.Down, false)
	assert(string.find(select(2, pcall(fire.Drive, fire, 2)), "from 0 to 1"))
	assert(string.find(select(2, pcall(widgets.TouchButton, { Action = "Fire" })), "expects an action"))
end)

test.case("a character gets a stick that walks at any pace, and a button that jumps", function()
	local character = spawnCharacter()
	test.eq(game.Overlay:FindFirstChild("TouchControls"), nil)
	test.touchDown(600, 100)
	test.touchUp()

	local stick = test.find("TouchStick")
	local middle = stick.AbsolutePosition + stick.AbsoluteSize / 2
	local function pace(push)
		test.touchMove(middle.X, middle.Y - push)
		test.step(30)
		local from = character.Position.Z
		test.step(60)
		return from - character.Position.Z
	end

	test.touchDown(stick)
	test.near(pace(200), character.WalkSpeed, 0.2)
	test.near(pace(23), character.WalkSpeed / 2, 0.2)

	local ground = character.Position.Y
	test.touchDown(test.find("TouchButton"), 2)
	test.step(20)
	assert(character.Position.Y > ground + 0.5, "it has not jumped")

	Input.TouchControls = false
	test.step(2)
	test.eq({ stick.Visible, Input.Character.Forward.Down }, { false, false })
end)

test.case("a finger on the world turns the camera, unless Orbit is unbound", function()
	spawnCharacter()
	test.touchDown(600, 100)
	test.touchMove(700, 100)
	test.near(World.Camera.Orientation.Y, -30)

	Input.Character.Orbit.Inputs = {}
	test.touchMove(800, 100)
	test.near(World.Camera.Orientation.Y, -30)
end)

test.case("a locked pointer stays at the centre and turns the camera, until a modal frees it", function()
	spawnCharacter()
	test.move(10, 10)
	test.move(30, 5)
	test.eq(Input.PointerDelta, Vector2.new(20, -5))
	test.look(100, 0)
	test.eq({ Input.PointerDelta, World.Camera.Orientation.Y }, { Vector2.new(100, 0), 0 })
	test.step()
	test.eq({ Input.PointerDelta, Input.MouseBehavior }, { Vector2.zero, "Default" })

	local corner = pad("A", 0, {})
	Input.MouseBehavior = "LockCenter"
	test.look(100, 0)
	test.near(World.Camera.Orientation.Y, -30)
	test.eq({ Input.Pointer, corner.IsHovered }, { screen.AbsoluteSize / 2, false })

	corner.Modal = true
	test.step()
	test.look(100, 0)
	test.move(corner)
	test.near(World.Camera.Orientation.Y, -30)
	test.eq({ Input.MouseBehavior, corner.IsHovered }, { "LockCenter", true })

	local _, problem = pcall(function()
		Input.MouseBehavior = "Locked"
	end)
	assert(string.find(problem, "Default or LockCenter"), problem)
end)
