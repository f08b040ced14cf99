--!strict
-- How to play.

local card = require("../card")
local cards = require("../../cards")
local dialog = require("../dialog")
local look = require("../look")
local parts = require("../parts")
local ui = require("@std/ui")

local function Power(rank: number, name: string, suit: look.Suit): Entity
	return parts.Row({
		Spacing = 16,
		ui.Frame({
			Size = Vector2.new(60, 60),
			CornerRadius = 12,
			BackgroundColor3 = suit.light,
			GradientColor3 = suit.dark,
			card.Mark(card.rankCell(rank), 46, ui.anchor("Center")),
		}),
		ui.Column({
			SizeModeX = "Grow",
			ui.TextLabel({ Text = `rank.{name}`, Bold = true }),
			parts.Paragraph({ Text = `rules.{name}`, TextSize = 17, TextColor3 = look.MIST }),
		}),
	})
end

return function(): Entity
	return dialog.Frame("rules.title", 620, {
		parts.Paragraph({ Text = "rules.basics" }),
		Power(cards.ANCHOR, "anchor", look.SUITS[3]),
		Power(cards.TIDE, "tide", look.SUITS[4]),
		Power(cards.CRAB, "crab", look.SUITS[1]),
		Power(cards.COMPASS, "compass", look.WILD),
		dialog.BackButton(),
	})
end
