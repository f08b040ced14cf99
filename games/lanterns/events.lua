--!strict
-- All that a client may ask of the server. Both sides require this, so they always agree.

local ET = game.EventTable

return {
	Touch = ET("Touch", ET.ToServer, { { "lantern", ET.U8 } }),
	Hint = ET("Hint", ET.ToServer, {}),
	Restart = ET("Restart", ET.ToServer, {}),
	NextNight = ET("NextNight", ET.ToServer, {}),
}
