--!strict
-- The gates between the yards. An unseen bar does the blocking, so that paths change once, and not all through a swing.

local nearby = require("../nearby")

local OPEN_ANGLE, SWING_SECONDS = 170, 1.2

local gates = {}

local function setOpen(gate: Entity, isOpen: boolean): ()
	local pivot, bar = gate:WaitForChild("Pivot"), gate:WaitForChild("Bar")
	local angle = if isOpen then OPEN_ANGLE else 0
	Tween.TweenProperty(pivot, "Orientation", Vector3.yAxis * angle, SWING_SECONDS):SetTrans("Sine")
	bar.CanCollide = not isOpen

	gate.attr.isOpen = isOpen
	if isOpen then
		Tags.Remove(gate, "Locked")
	else
		Tags.Add(gate, "Locked")
	end
end

function gates.isShut(yard: string): boolean
	for _, gate in Tags.Find("Locked") do
		if gate.attr.yard == yard then
			return true
		end
	end
	return false
end

function gates.open(player: Entity): ()
	local gate = nearby(player, "Locked", 1)
	if gate and player.attr.money >= gate.attr.price then
		player.attr.money -= gate.attr.price
		setOpen(gate, true)
		Sound.PlayAt("assets/sounds/gate.wav", gate.WorldPosition, 2)
	end
end

function gates.shutAll(): ()
	for _, gate in Tags.Find("Gate") do
		if gate.attr.isOpen then
			setOpen(gate, false)
		end
	end
end

return gates
