local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

-- It is 10 m and 360 pixels wide, in the middle of the window. Its left half is a red button.
local function sign(prefab)
	stage.faceOrigin()
	local wall = stage.part(V(0, 0, -0.05), V(10, 10, 0.1), { Color = stage.BLUE })
	local panel = build.new(prefab or "SurfaceGui", wall, { DesignSize = Vector2.new(200, 200) })
	local button = build.button("Left", { 0, 0, 100, 200 }, panel)
	button.BackgroundColor3 = stage.RED
	test.step()
	return wall, panel, button
end

test.case("a panel is unlit, and hidden from the eye and the pointer by what is in front", function()
	local _, _, button = sign()
	local heard = build.diary(button, { "Activated" })
	test.eq(
		{ test.pixel(550, 360), stage.hue(730, 360), build.place(button) },
		{ stage.RED, "blue", { 0, 0, 100, 200 } }
	)

	stage.part(V(-1.25, 1.25, 5), V(2.5, 2.5, 0.1), { Color = stage.GREEN })
	test.click(550, 270)
	test.eq({ stage.hue(550, 270), #heard }, { "green", 0 })
	test.click(550, 450)
	test.eq({ stage.hue(550, 450), #heard }, { "red", 1 })

	build.at(screen, { 0, 0, 1280, 720 }, { BackgroundColor3 = stage.GREEN })
	test.click(550, 450)
	test.eq(#heard, 1)
end)

test.case("from behind it is neither seen nor hit, and hover follows the camera", function()
	local wall, _, button = sign()
	wall.Transparency = 1
	test.move(550, 360)
	test.eq(button.IsHovered, true)

	World.Camera.Position = V(0, 0, -10)
	World.Camera:LookAt(Vector3.zero)
	test.move(730, 360)
	test.eq({ button.IsHovered, stage.hue(730, 360) }, { false, "none" })
end)

test.case("WorldSize and WorldOffset place it in metres", function()
	local _, panel = sign()
	panel.WorldSize, panel.WorldOffset = Vector2.new(2, 2), V(3, 3, 0)
	test.step()
	test.eq(
		{ stage.hue(640 + 70, 252), stage.hue(640 + 74, 252), stage.hue(640 + 106, 218), stage.hue(640 + 110, 252) },
		{ "blue", "red", "red", "blue" }
	)
end)

test.case("a billboard faces the camera, at 100 design units a metre", function()
	local wall, _, button = sign("BillboardGui")
	wall.Size, wall.Position, wall.Transparency = V(0.1, 0.1, 0.1), Vector3.zero, 1
	World.Camera.Position = V(10, 0, 0)
	World.Camera:LookAt(Vector3.zero)
	test.move(640 - 34, 360 - 34)
	test.eq({ button.IsHovered, stage.hue(640 - 34, 360 - 34), stage.hue(640 - 38, 360) }, { true, "red", "none" })
end)

test.case("a HUD's controls work unchanged on a slanted wall, by pointer and by pad", function()
	local wall, panel, button = sign()
	button:Destroy()
	local form = build.at(screen, { 0, 0, 200, 200 }, { Axis = "Vertical", Padding = 10 })
	local slider = build.new("Slider", form, { Name = "Slider", Steps = 11, SizeModeX = "Grow" })
	local toggle = build.new("Toggle", form, { Name = "Toggle" })
	form.Parent, wall.Orientation = panel, V(20, 50, 0)

	test.click(toggle)
	test.eq(toggle.On, true)
	test.click(slider)
	test.eq(slider.Value, 5)
	test.down()
	test.move(1000, 100)
	test.up()
	test.eq(slider.Value, 10)

	test.eq(build.press("PadDown PadSouth PadUp PadLeft"), "Toggle Toggle Slider Slider")
	test.eq({ toggle.On, slider.Value }, { false, 9 })
end)

test.case("focus reaches a panel only while it is in sight, and a pad can leave it to walk on", function()
	stage.floor()
	local hero = stage.enter()
	local panel = build.new("SurfaceGui", stage.part(V(3, 2, -6), V(2, 2, 0.1)))
	local heard = build.diary(build.button("Buy", { 0, 0, 200, 200 }, panel), { "Activated" })
	local screenWall = stage.part(V(3, 2, -5), V(9, 9, 0.1))
	test.eq(build.press("PadDown"), "-")

	screenWall:Destroy()
	test.eq(build.press("PadDown PadSouth PadEast"), "Buy Buy -")
	test.eq({ heard, hero.Velocity.Y }, { { "Activated Player1" }, 0 })
	test.stick(0, 1)
	assert(hero.Position.Z < 0, "the stick did not walk")

	test.stick(0, 0)
	test.eq(build.press("PadDown"), "Buy")
	stage.part(V(3, 2, -5), V(9, 9, 0.1))
	test.step()
	test.eq(Focus.Current, nil)
end)

test.case("text stays sharp from close by", function()
	local _, panel, button = sign()
	button.Size = UDim2.fromScale(1, 1)
	build.at(
		panel,
		{ 0, 0, 200, 200 },
		{ Text = "I", Bold = true, TextColor3 = stage.GREEN, TextXAlignment = "Center", TextYAlignment = "Center" }
	)
	World.Camera.Position = V(0, 0, 0.5)
	test.step()

	-- The stem is some 75 pixels wide here, so a stretched picture's edge would be 36.
	local inside, outside = 640, 740
	test.eq({ stage.hue(inside, 360), stage.hue(outside, 360) }, { "green", "red" })
	while outside - inside > 1 do
		local middle = (inside + outside) // 2
		if test.pixel(middle, 360).G > 0.5 then
			inside = middle
		else
			outside = middle
		end
	end
	test.eq({ test.pixel(inside - 1, 360), test.pixel(outside + 1, 360) }, { stage.GREEN, stage.RED })
end)

test.case("moving the camera lays out and paints nothing", function()
	sign()
	World.Camera.Position = V(1, 0, 9)
	test.step()
	test.eq({ Profiler.Frame().NodesLaidOut, Profiler.Frame().NodesPainted }, { 0, 0 })
end)

test.case("AlwaysOnTop shows it through parts to the eye and the pointer, until MaxDistance", function()
	local _, panel, button = sign()
	local heard = build.diary(button, { "Activated" })
	stage.part(V(-1.25, 1.25, 5), V(2.5, 2.5, 0.1), { Color = stage.GREEN })

	panel.AlwaysOnTop = true
	test.click(550, 270)
	test.eq({ stage.hue(550, 270), #heard }, { "red", 1 })

	panel.MaxDistance = 9
	test.click(550, 450)
	test.eq({ stage.hue(550, 450), #heard }, { "blue", 1 })
end)

test.case("SurfaceFace puts it on each face, the right way round", function()
	local wall, panel = sign()
	wall.Size, wall.Position = V(10, 10, 10), V(0, 0, -5)

	local turns =
		{ Back = V(0, 180, 0), Right = V(0, -90, 0), Left = V(0, 90, 0), Top = V(90, 0, 0), Bottom = V(-90, 0, 0) }
	for face, orientation in turns do
		wall.Orientation, panel.SurfaceFace = orientation, "Front"
		test.step()
		test.eq({ face, stage.hue(550, 360) }, { face, "blue" })
		panel.SurfaceFace = face
		test.step()
		test.eq({ face, stage.hue(550, 360), stage.hue(730, 360) }, { face, "red", "blue" })
	end
end)
