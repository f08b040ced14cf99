--!strict
-- Asks which suit a compass points to.

local card = require("../card")
local dialog = require("../dialog")
local look = require("../look")
local moves = require("../table/moves")
local parts = require("../parts")
local ui = require("@std/ui")

return function(): Entity
	local row = parts.Row({ Justify = "SpaceBetween" })

	for index, suit in look.SUITS do
		card.Blank(suit, {
			card.Mark(index - 1, 72, { ui.anchor("Top", 22) }),
			ui.TextLabel({ ui.anchor("Bottom", 12), Text = suit.name, TextSize = 16, Bold = true }),
		}, {
			Name = `Suit{index}`,
			Parent = row,
			Style = "Lifting",
			UIClickable = true,
			AccessibleName = Locale.Translate(suit.name),
			Activated = function(): ()
				moves.nameSuit(index)
			end,
		})
	end

	return dialog.Frame("table.chooseSuit", 530, { row, dialog.BackButton() })
end
