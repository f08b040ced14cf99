--!strict

local ET = EventTable

return {
	Enter = ET("Enter", ET.ToServer, {}),
	Leave = ET("Leave", ET.ToServer, {}),
	Start = ET("Start", ET.ToServer, {}),
	NextHat = ET("NextHat", ET.ToServer, {}),
	Gust = ET("Gust", ET.ToServer, {}),
	Blown = ET("Blown", ET.ToClients, { { "position", ET.Vec3 } }),
}
