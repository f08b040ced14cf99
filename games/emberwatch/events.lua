--!strict

local ET = EventTable

return {
	-- A seat is one of the sender's devices, so that several people can play on one client.
	Join = ET("Join", ET.ToServer, { { "seat", ET.U8 } }),
	Leave = ET("Leave", ET.ToServer, { { "seat", ET.U8 } }),
	Swing = ET("Swing", ET.ToServer, { { "hero", ET.Entity }, { "origin", ET.Vec3 }, { "aim", ET.Vec3 } }),
	Dash = ET("Dash", ET.ToServer, { { "hero", ET.Entity } }),
	Pause = ET("Pause", ET.ToServer, { { "isPaused", ET.Bool } }),
	Replay = ET("Replay", ET.ToServer, {}),
	-- Something to show and to sound. `by` is the hero that it concerns, if any.
	Effect = ET(
		"Effect",
		ET.ToClients,
		{ { "kind", ET.String }, { "at", ET.Vec3 }, { "way", ET.Vec3 }, { "by", ET.Entity } }
	),
}
