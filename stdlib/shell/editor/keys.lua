--!strict
-- The editor's shortcuts.

local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local files = require("./files")
local gestures = require("./gestures")
local kit = require("../kit")
local menu = require("./menu")
local view = require("./view")

local FIRST_REPEAT, NEXT_REPEAT, LONG_NUDGE = 0.4, 0.04, 10
local ARROWS =
	{ Up = Vector2.new(0, -1), Down = Vector2.new(0, 1), Left = Vector2.new(-1, 0), Right = Vector2.new(1, 0) }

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

-- The chord for a key press. Letters go by the key's label, so that Ctrl+Z undoes on any keyboard layout.
local function chordOf(name: string): string
	local label = string.upper(Input.DisplayName(name))
	local control, shift = kit.isCommandHeld(), Input.IsHeld("Shift")
	return `{if control then "Ctrl+" else ""}{if shift then "Shift+" else ""}{if string.find(label, "^%u$")
		then label
		else name}`
end

-- Nudges the selection repeatedly while an arrow key is held, as one undo step.
local function nudge(name: string): ()
	local step, wait = {}, FIRST_REPEAT
	local release: any = Input.InputEnded:Connect(function(ended: string): ()
		wait = if ended == name then nil :: any else wait
	end)

	while wait and not gestures.isUnderWay() do
		attempt(commands.nudge, ARROWS[name] * (if Input.IsHeld("Shift") then LONG_NUDGE else 1), step)
		task.wait(wait)
		wait = wait and NEXT_REPEAT
	end
	release:Disconnect()
end

return function(): ()
	-- Binding these keys keeps them from UI navigation, until Tab moves focus into a panel.
	Input.Action("Editing", { "Up", "Down", "Left", "Right", "Space", "Escape" })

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
		elseif ARROWS[name] then
			nudge(name)
		end
	end)
end
