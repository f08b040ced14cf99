--!strict
-- The editor's shortcuts.

local attempt = require("./attempt")
local building = require("./world3d/building")
local commands = require("./commands")
local document = require("./document")
local files = require("./files")
local gestures = require("./gestures")
local kit = require("../kit")
local menu = require("./menu")
local options = require("./world3d/options")
local view = require("./view")

local FIRST_REPEAT, NEXT_REPEAT, LONG_NUDGE = 0.4, 0.04, 10
local ARROWS =
	{ Up = Vector2.new(0, -1), Down = Vector2.new(0, 1), Left = Vector2.new(-1, 0), Right = Vector2.new(1, 0) }

local ARROWS_3D = {
	Up = Vector3.new(0, 0, -1),
	Down = Vector3.new(0, 0, 1),
	Left = Vector3.new(-1, 0, 0),
	Right = Vector3.new(1, 0, 0),
	PageUp = Vector3.new(0, 1, 0),
	PageDown = Vector3.new(0, -1, 0),
}

local CHORDS: { [string]: () -> ...any } = {
	["Ctrl+S"] = files.save,
	["Ctrl+Z"] = document.undo,
	["Ctrl+Shift+Z"] = document.redo,
	["Ctrl+Y"] = document.redo,
	["Ctrl+0"] = view.fit,
	["Ctrl+1"] = function(): ()
		view.zoomTo(1)
	end,
}

for _, item in menu.ITEMS do
	CHORDS[item.Hint] = item.OnActivated
end
CHORDS.Backspace = CHORDS.Delete

local CHORDS_3D: { [string]: () -> () } = {
	L = function(): ()
		options.isLocal:set(not options.isLocal:get())
	end,
}

for _, item in menu.ITEMS_3D do
	CHORDS_3D[item.Hint] = item.OnActivated
end
for index, tool in options.TOOLS do
	CHORDS_3D[tostring(index)] = function(): ()
		options.tool:set(tool)
	end
end

-- The chord for a key press. Letters go by the key's label, so that Ctrl+Z undoes on any keyboard layout.
local function chordOf(name: string): string
	local label = string.upper(Input.DisplayName(name))
	local control, shift = kit.isCommandHeld(), Input.IsHeld("Shift")
	return `{if control then "Ctrl+" else ""}{if shift then "Shift+" else ""}{if string.find(label, "^%u$")
		then label
		else name}`
end

-- Nudges the selection repeatedly while an arrow key is held, as one undo step.
local function nudge(name: string, command: (by: Vector, gesture: unknown) -> (), by: Vector): ()
	local step, wait = {}, FIRST_REPEAT
	local release: any = Input.InputEnded:Connect(function(ended: string): ()
		wait = if ended == name then nil :: any else wait
	end)

	while wait and not gestures.isUnderWay() do
		attempt(command, by * (if Input.IsHeld("Shift") then LONG_NUDGE else 1), step)
		task.wait(wait)
		wait = wait and NEXT_REPEAT
	end
	release:Disconnect()
end

return function(): ()
	-- Binding these keys keeps them from UI navigation, until Tab moves focus into a panel.
	Input.Action("Editing", { "Up", "Down", "Left", "Right", "PageUp", "PageDown", "End", "Space", "Escape" })

	Input.InputBegan:Connect(function(name: string, isProcessed: boolean): ()
		local chord = chordOf(name)

		if Input.Context ~= "game" or isProcessed and chord ~= "Ctrl+S" then
			return
		elseif gestures.isUnderWay() then
			if name == "Escape" then
				gestures.cancel()
			end
		elseif CHORDS[chord] then
			CHORDS[chord]()
		elseif view.is3D:get() and CHORDS_3D[chord] then
			CHORDS_3D[chord]()
		elseif view.is3D:get() and ARROWS_3D[name] then
			nudge(name, building.nudge, ARROWS_3D[name])
		elseif ARROWS[name] then
			nudge(name, commands.nudge, ARROWS[name])
		end
	end)
end
