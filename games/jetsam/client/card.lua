--!strict
-- How a card looks from the front and from behind.

local cards = require("../cards")
local look = require("./look")
local ui = require("@std/ui")

-- In the sheet of marks, the suits come first and then the ranks that are not numbers.
local FIRST_RANK_CELL = cards.SUITS

local card = {}

card.SIZE = Vector2.new(104, 152)

function card.Mark(cell: Bindable<number>, size: number, properties: Props?): Entity
	local mark = ui.ImageLabel({
		Image = "assets/marks.png",
		Cell = cell,
		Size = Vector2.new(size, size),
		ImageColor3 = look.CREAM,
	})
	return ui.apply(mark, properties or {})
end

function card.rankCell(rank: number): number
	return FIRST_RANK_CELL + rank - cards.ANCHOR
end

local function Board(properties: Props): Entity
	return ui.Frame({
		Size = card.SIZE,
		Padding = 5,
		CornerRadius = 12,
		BackgroundColor3 = look.CREAM,
		ShadowBlur = 10,
		ShadowOffset = Vector2.new(0, 3),
		ShadowTransparency = 0.55,
		properties,
	})
end

-- A card in a suit's colours, with nothing printed on it but `contents`.
function card.Blank(suit: look.Suit, contents: Props, properties: Props?): Entity
	return Board({
		ui.Frame({
			ui.anchor("Fill"),
			CornerRadius = 8,
			BackgroundColor3 = suit.light,
			GradientColor3 = suit.dark,
			ui.ImageLabel({
				ui.anchor("Bottom"),
				Size = UDim2.new(1, 0, 0, 52),
				Image = "assets/swell.png",
				ImageTransparency = 0.35,
				CornerRadius = 8,
			}),
			contents,
		}),
		properties,
	})
end

-- The rank and suit are both in the top left corner, which is all that shows in a full hand.
function card.Face(value: number, properties: Props?): Entity
	local suit, rank = cards.suit(value), cards.rank(value)
	local isNumber = cards.isNumber(value)
	local picture = if isNumber then (suit :: number) - 1 else card.rankCell(rank)

	return card.Blank(if suit then look.SUITS[suit] else look.WILD, {
		ui.Column({
			Position = Vector2.new(3, 3),
			Size = Vector2.new(26, 52),
			Align = "Center",
			if isNumber
				then ui.TextLabel({ Text = rank, TextSize = 30, LineHeight = 1, Bold = true })
				else card.Mark(picture, 26, { OuterMargin = 2 }),
			suit ~= nil and card.Mark(suit - 1, 18),
		}),
		card.Mark(picture, 68, { Position = Vector2.new(18, 54) }),
	}, properties)
end

function card.Back(properties: Props?): Entity
	return Board({ ui.ImageLabel({ ui.anchor("Fill"), Image = "assets/back.png", CornerRadius = 8 }), properties })
end

return card
