--!strict
-- The game's actions, each with one key and one pad button that the player may change.

local ui = require("@std/ui")
local words = require("./words")

export type Device = "key" | "pad"
export type Binding = { key: string, pad: string }
export type Bindings = { [string]: Binding }

local DEFAULTS: Bindings = {
	up = { key = "W", pad = "PadUp" },
	down = { key = "S", pad = "PadDown" },
	left = { key = "A", pad = "PadLeft" },
	right = { key = "D", pad = "PadRight" },
	attack = { key = "Space", pad = "PadWest" },
	talk = { key = "E", pad = "PadSouth" },
	bag = { key = "I", pad = "PadNorth" },
	heal = { key = "Q", pad = "PadR1" },
}
-- These work too, until the player gives them another use.
local ARROWS: { [string]: string } = { up = "Up", down = "Down", left = "Left", right = "Right" }

local controls = {
	NAMES = { "up", "down", "left", "right", "attack", "talk", "bag", "heal" },
	actions = {} :: { [string]: Action },
	bindings = ui.state(DEFAULTS),
	device = ui.state(Input.Device),
	pause = Input.Action("pause", { "Escape", "PadStart" }),
}

for _, name in controls.NAMES do
	-- The bag's own button also closes it.
	controls.actions[name] = Input.Action(name, {}, if name == "bag" then { "game", "menu" } else "game")
end

local function userOf(bindings: Bindings, device: Device, input: string): string?
	for name, binding in bindings do
		if binding[device] == input then
			return name
		end
	end

	return nil
end

ui.watch(controls.bindings, function(bindings: Bindings): ()
	for name, action in controls.actions do
		local inputs, arrow = { bindings[name].key, bindings[name].pad }, ARROWS[name]

		if arrow and not userOf(bindings, "key", arrow) then
			table.insert(inputs, arrow)
		end
		action.Inputs = inputs
	end
end)

-- The left stick always walks, and the pause inputs must stay free to cancel a rebinding.
function controls.canBind(device: Device, input: string): boolean
	if table.find(controls.pause.Inputs, input) or input:find("Stick") or input:find("^Mouse") then
		return false
	end

	return (input:find("^Pad") ~= nil) == (device == "pad")
end

-- An action that had the input takes the one that is given up, so that none is left unbound.
function controls.bind(name: string, device: Device, input: string): ()
	local bindings: Bindings = {}
	for other, binding in controls.bindings:get() do
		bindings[other] = table.clone(binding)
	end

	bindings[userOf(bindings, device, input) or name][device] = bindings[name][device]
	bindings[name][device] = input
	controls.bindings:set(bindings)
end

function controls.restoreDefaults(): ()
	controls.bindings:set(DEFAULTS)
end

-- An action's input on that device, or else on the one in the player's hands.
function controls.input(name: string, device: Device?): string
	local inHand: Device = if controls.device:get() == "Gamepad" then "pad" else "key"

	return controls.bindings:get()[name][device or inHand]
end

function controls.label(name: string, device: Device?): string
	return words.translate(Input.DisplayName(controls.input(name, device)))
end

-- Where the player wants to walk, with y down and a length of at most 1.
function controls.direction(): Vector
	local function held(name: string): number
		return if controls.actions[name].Down then 1 else 0
	end

	local stick = Input.Stick("Left")
	local wish = Vector2.new(held("right") - held("left") + stick.X, held("down") - held("up") - stick.Y)

	return if wish.Magnitude > 1 then wish.Unit else wish
end

return controls
