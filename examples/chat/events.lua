--!strict

local ET = game.EventTable

return {
	LONGEST_MESSAGE = 200,
	Say = ET("Say", ET.ToServer, { { "text", ET.String } }),
	Refuse = ET("Refuse", ET.ToClients, { { "reason", ET.String } }),
}
