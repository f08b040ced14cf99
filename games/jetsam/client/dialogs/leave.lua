--!strict
-- Asks before a player gives up their seat. Back comes first, so that a second press of a button is harmless.

local dialog = require("../dialog")
local events = require("../../events")
local look = require("../look")
local parts = require("../parts")

return function(): Entity
	return dialog.Frame("menu.leave", 480, {
		parts.Paragraph({ Text = "menu.leaveWarning", TextColor3 = look.MIST }),
		parts.Row({
			dialog.BackButton(),
			parts.Button({
				Name = "GiveUp",
				Text = "menu.leave",
				Style = "Primary",
				Activated = function(): ()
					events.Stand:Push()
				end,
			}),
		}),
	})
end
