--!strict
-- What the server has said, and where this client is, as states.

local nearby = require("../nearby")
local rules = require("../rules")
local ui = require("@std/ui")

-- The report waits, so that a last frantic shot does not press one of its buttons.
local REPORT_DELAY = 1.5

local me, yard = Players.LocalPlayer, World:WaitForChild("Yard")

local model = {
	phase = ui.attribute(yard, "phase"),
	wave = ui.attribute(yard, "wave"),
	foesLeft = ui.attribute(yard, "foesLeft"),
	isOnDuty = ui.attribute(me, "isOnDuty"),
	isDown = ui.attribute(me, "isDown"),
	money = ui.attribute(me, "money"),
	grenades = ui.attribute(me, "grenades"),
	isReportDue = ui.state(false),
	restLeft = ui.state(0),
	health = ui.state(1),
	friends = ui.state({} :: { Entity }),
	gate = ui.state(nil :: Entity?),
	kiosk = ui.state(nil :: Entity?),
	device = ui.state("Keyboard"),
	dialog = ui.state(nil :: string?),
}

local function pollFriends(): ()
	local friends, known = {}, model.friends:get()
	local hasChanged = false
	for _, player in Players.All() do
		if player ~= me and player.attr.isOnDuty and player.Character then
			table.insert(friends, player)
			hasChanged = hasChanged or known[#friends] ~= player
		end
	end

	if hasChanged or #friends ~= #known then
		model.friends:set(friends)
	end
end

function model.poll(): ()
	local character, isStanding = me.Character, rules.isStanding(me)
	model.health:set(if character and isStanding then character.Health / character.MaxHealth else 0)
	model.gate:set(if isStanding then nearby(me, "Locked") else nil)
	model.kiosk:set(if isStanding then nearby(me, "Kiosk") else nil)
	model.restLeft:set(math.max(0, math.ceil((yard.attr.restEndsAt or 0) - game.ServerTime)))
	model.isReportDue:set(yard.attr.phase == "over" and game.ServerTime > yard.attr.endedAt + REPORT_DELAY)
	model.device:set(if Input.IsTouch then "Touch" elseif Input.Device == "Gamepad" then "Pad" else "Keyboard")
	pollFriends()
end

return model
