--!strict
-- Tool windows that tune a spinning plate, described afresh on every frame.

local gui = require("@std/imui")
local ui = require("@std/ui")

local CORNERS = { "Square", "Soft", "Round" }

local tuning = persist("tuning", {
	name = "Plate",
	speed = 45,
	size = 120,
	corners = 2,
	spins = true,
	showsLog = true,
	color = Color3.fromHex("#7ca4ff"),
})

local plate = ui.Frame({ ui.anchor("Center"), Name = "Plate", TextXAlignment = "Center", TextYAlignment = "Center" })
ui.Frame({ ui.anchor("Fill"), Parent = screen, Style = "Backdrop", plate })

local function describeTuning(): ()
	gui.begin_window("Tuning", { position = Vector2.new(16, 16), size = Vector2.new(340, 420) })

	gui.field("Name")
	tuning.name = gui.input(tuning.name)
	gui.field("Speed")
	tuning.speed = gui.slider(tuning.speed, -360, 360, 5)
	gui.field("Size")
	tuning.size = gui.number(tuning.size, 20, 300, 10)
	gui.field("Corners")
	tuning.corners = gui.combo(tuning.corners, CORNERS)

	gui.begin_columns(2)
	tuning.spins = gui.checkbox("Spin", tuning.spins)
	tuning.showsLog = gui.checkbox("Log", tuning.showsLog)
	gui.end_columns()

	if gui.button("Straighten") then
		plate.Rotation = 0
	end
	gui.same_line()
	gui.label(string.format("%.0f°", plate.Rotation))
	gui.separator()

	if gui.begin_tree("Colour") then
		tuning.color = gui.color_picker(tuning.color)
		gui.end_tree()
	end
	if gui.begin_tree("Theme") then
		gui.theme_picker()
		gui.end_tree()
	end
	gui.end_window()
end

local function describeLog(): ()
	tuning.showsLog = gui.begin_window(
		"10,000 sizes",
		{ position = Vector2.new(680, 16), size = Vector2.new(264, 420), closable = true }
	)

	gui.rows(10_000, function(index: number): ()
		gui.field(`No. {index}`, 0.5)
		if gui.button("Try") then
			tuning.size = 20 + index * 37 % 280
		end
	end)
	gui.end_window()
end

function Update(dt: number): ()
	describeTuning()
	if tuning.showsLog then
		describeLog()
	end

	plate.Text, plate.BackgroundColor3 = tuning.name, tuning.color
	plate.Size, plate.CornerRadius = UDim2.fromOffset(tuning.size, tuning.size), (tuning.corners - 1) ^ 3 * 16
	plate.Rotation = (plate.Rotation + (if tuning.spins then tuning.speed * dt else 0)) % 360
end
