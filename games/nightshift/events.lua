--!strict

local ET = EventTable

local WEAPON, ORIGIN, DIRECTION = { "weapon", ET.String }, { "origin", ET.Vec3 }, { "direction", ET.Vec3 }

return {
	Enter = ET("Enter", ET.ToServer, {}),
	Leave = ET("Leave", ET.ToServer, {}),
	Replay = ET("Replay", ET.ToServer, {}),
	Pause = ET("Pause", ET.ToServer, { { "isPaused", ET.Bool } }),
	Shoot = ET("Shoot", ET.ToServer, { WEAPON, ORIGIN, DIRECTION }),
	Reload = ET("Reload", ET.ToServer, { WEAPON }),
	Equip = ET("Equip", ET.ToServer, { WEAPON }),
	Throw = ET("Throw", ET.ToServer, { DIRECTION }),
	OpenGate = ET("OpenGate", ET.ToServer, {}),
	Buy = ET("Buy", ET.ToServer, { { "item", ET.String } }),

	-- A lost muzzle flash is not worth waiting for.
	Fired = ET("Fired", ET.ToClients, { { "shooter", ET.Player }, WEAPON, ORIGIN, DIRECTION }, { Unreliable = true }),
	Struck = ET("Struck", ET.ToClients, { { "isHeadshot", ET.Bool }, { "isKill", ET.Bool } }),
	Hurt = ET("Hurt", ET.ToClients, { { "from", ET.Vec3 } }),
	Blast = ET("Blast", ET.ToClients, { { "position", ET.Vec3 } }),
}
