--!strict
-- What both sides know of the gun. Distances are in metres.

local ET = game.EventTable

return {
	RANGE = 80,
	SECONDS_BETWEEN_SHOTS = 0.2,
	DAMAGE = 35,
	HEAD_DAMAGE = 100,
	Shot = ET("Shot", ET.ToServer, { { "origin", ET.Vec3 }, { "direction", ET.Vec3 } }),
}
