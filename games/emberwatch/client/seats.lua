--!strict
-- The devices on this sofa. Seat 0 is the keyboard, mouse and touch screen, and each pad's seat is its Id.

local events = require("../events")
local model = require("./model")

export type Seat = {
	id: number,
	pad: Pad?,
	up: Action,
	down: Action,
	left: Action,
	right: Action,
	swing: Action,
	dash: Action,
}

-- Each action's keys, and then its pad's buttons.
local BINDINGS: { [string]: { { string } } } = {
	Up = { { "W", "Up" }, { "LeftStickUp", "PadUp" } },
	Down = { { "S", "Down" }, { "LeftStickDown", "PadDown" } },
	Left = { { "A", "Left" }, { "LeftStickLeft", "PadLeft" } },
	Right = { { "D", "Right" }, { "LeftStickRight", "PadRight" } },
	Swing = { { "J", "X" }, { "PadSouth", "PadWest", "PadR2" } },
	Dash = { { "Space", "K", "Z", "MouseRight" }, { "PadEast", "PadL1", "PadL2", "PadR1" } },
}

local seats = { all = {} :: { [number]: Seat }, click = Input.Action("Swing at the pointer", { "MouseLeft" }) }

function seats.heroOf(id: number): Entity?
	for _, hero in model.heroes:get() do
		if hero:IsAlive() and model.isMine(hero) and hero.attr.seat == id then
			return hero
		end
	end
	return nil
end

function seats.count(): number
	local count = 0
	for id in seats.all do
		count += if seats.heroOf(id) then 1 else 0
	end
	return count
end

local function join(id: number): ()
	if model.isPlaying:get() and not seats.heroOf(id) then
		events.Join:FireServer(id)
	end
end

local function add(id: number, pad: Pad?): ()
	local function action(name: string): Action
		local made = Input.Action(`{name} {id}`, BINDINGS[name][if pad then 2 else 1])
		made.Pad = if pad then id else nil
		return made
	end

	local seat = {
		id = id,
		pad = pad,
		up = action("Up"),
		down = action("Down"),
		left = action("Left"),
		right = action("Right"),
		swing = action("Swing"),
		dash = action("Dash"),
	}
	seats.all[id] = seat

	for _, button in { seat.swing, seat.dash } do
		button.Began:Connect(function(): ()
			join(id)
		end)
	end
end

local function addPad(pad: Pad): ()
	if seats.all[pad.Id] then
		seats.all[pad.Id].pad = pad
	else
		add(pad.Id, pad)
	end
end

-- Leaves the title screen, and seats whoever pressed. Which of several pads that was is not known, so each presses again.
function seats.enter(): ()
	model.isPlaying:set(true)
	if Input.Device ~= "Gamepad" then
		join(0)
	elseif #Input.Pads == 1 then
		join(Input.Pads[1].Id)
	end
end

function seats.leave(): ()
	for id in seats.all do
		events.Leave:FireServer(id)
	end
	model.dialog:set(nil)
	model.isPlaying:set(false)
end

function seats.rumble(hero: Entity, strength: number, seconds: number): ()
	local pad = seats.all[hero.attr.seat].pad
	if pad then
		pad:Rumble(strength, seconds)
	end
end

add(0)
for _, pad in Input.Pads do
	addPad(pad)
end

Input.GamepadConnected:Connect(function(_: string, pad: Pad): ()
	addPad(pad)
end)

-- A pad that drops out in the night keeps its hero and its gifts. In camp, the hero would hold the others up.
Input.GamepadDisconnected:Connect(function(_: string, pad: Pad): ()
	if model.phase:get() == "camp" then
		events.Leave:FireServer(pad.Id)
	end
end)

return seats
