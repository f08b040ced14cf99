--!strict
-- The pause menu. It returns "leave" if the player wants the title screen.

local look = require("./look")
local modal = require("./modal")
local settings = require("./settings")

local function build(close: modal.Close): Props
	return {
		look.panel(460, {
			look.label("Heading", "Paused"),
			look.button("Resume", close),
			look.button("menu.settings", settings),
			look.button("pause.leave", function(): ()
				close("leave")
			end),
		}),
	}
end

return function(): "leave"?
	return modal.show("Pause", build)
end
