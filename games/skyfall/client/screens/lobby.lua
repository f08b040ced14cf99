--!strict
-- The lobby's buttons are on its boards, so the screen only says how to reach them.

local controls = require("../controls")
local ui = require("@std/ui")

return function(): Entity
	return ui.Row({
		ui.anchor("Bottom", 20),
		Name = "LobbyScreen",
		Visible = controls.usesKeysOrPad,
		Spacing = 10,
		controls.Hint("hint.move", "input.keys", "input.stick"),
		controls.Hint("hint.jump", "Space", "PadSouth"),
		controls.Hint("hint.board", "input.click", "input.dpad"),
		controls.Hint("hint.release", "Escape", "PadEast", { Visible = controls.usesPad }),
		controls.Hint("hint.menu", "M", "PadSelect"),
	})
end
