--!strict
-- Things to say with no keyboard. Each player reads them in their own language.

local dialog = require("../dialog")
local events = require("../../events")
local parts = require("../parts")
local ui = require("@std/ui")

return function(): Entity
	local grid = ui.Part({
		Columns = 2,
		CellSize = Vector2.new(246, 48),
		CellPadding = 12,
		SizeModeX = "Fit",
		SizeModeY = "Fit",
	})

	for _, phrase in events.PHRASES do
		parts.Button({
			Name = phrase,
			Parent = grid,
			Text = `phrase.{phrase}`,
			Activated = function(): ()
				events.SayPhrase:Push(phrase)
				dialog.close()
			end,
		})
	end

	return dialog.Frame("chat.phrases", 560, { grid, dialog.BackButton() })
end
