--!strict
-- Each function describes one window of 1,000 widgets, ten of whose values change on every frame.

local gui = require("@std/imui")

local WINDOW = { position = Vector2.zero, size = Vector2.new(1280, 720) }

local names, volumes, flags, frame = {}, {}, {}, 0
for index = 1, 250 do
	names[index], volumes[index], flags[index] = `Track {index}`, index % 100, index % 2 == 0
end

local function describe(columns: number, textSize: number): ()
	frame += 1
	for index = 1, 10 do
		volumes[index] = (frame + index) % 100
	end

	gui.set_text_size(textSize)
	gui.begin_window("Mixer", WINDOW)
	gui.begin_columns(columns)

	for index = 1, 250 do
		gui.push_id(index)
		gui.label(names[index])
		volumes[index] = gui.slider(volumes[index], 0, 100)
		flags[index] = gui.checkbox("Mute", flags[index])
		gui.button("Solo")
		gui.pop_id()
	end

	gui.end_columns()
	gui.end_window()
end

local immediate = {}

function immediate.scrolling(): ()
	describe(4, 15)
end

function immediate.allInView(): ()
	describe(20, 5)
end

return immediate
