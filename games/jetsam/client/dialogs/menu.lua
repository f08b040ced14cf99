--!strict
-- The menu at the table. The match goes on behind it, since others may be playing.

local dialog = require("../dialog")
local parts = require("../parts")

return function(): Entity
	return dialog.Frame("menu.title", 380, {
		parts.Button({ Name = "Resume", Text = "Resume", Style = "Primary", Activated = dialog.close }),
		parts.Button({ Name = "Rules", Text = "rules.title", Activated = dialog.opener("rules") }),
		parts.Button({ Name = "Settings", Text = "settings.title", Activated = dialog.opener("settings") }),
		parts.Button({ Name = "Leave", Text = "menu.leave", Activated = dialog.opener("leave") }),
	})
end
