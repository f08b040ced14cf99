--!strict

local ET = game.EventTable

return {
	-- A client names an entry of the server's list, so it cannot have itself sent anywhere else.
	Join = ET("Join", ET.ToServer, { { "entry", ET.I32 } }),
}
