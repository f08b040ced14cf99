--!strict

local dialog = require("../dialog")
local events = require("../../events")
local parts = require("../parts")

return function(): Entity
	return parts.Dialog("hint.menu", 400, dialog.close, {
		parts.Button("Back", dialog.close, { Style = "Primary" }),
		parts.Button("Rules", dialog.opener("rules")),
		parts.Button("Settings", dialog.opener("settings")),
		parts.Button("Leave", function(): ()
			events.Leave:Push()
		end),
	})
end
