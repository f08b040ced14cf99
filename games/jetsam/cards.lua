--!strict
-- The pack, and what may be played on what. A card is its number in the pack, from 1.

local cards = {}

cards.SUITS = 4
cards.ANCHOR, cards.TIDE, cards.CRAB, cards.COMPASS = 9, 10, 11, 12

local RANKS = cards.COMPASS

cards.COUNT = cards.SUITS * RANKS

function cards.of(suit: number, rank: number): number
	return (suit - 1) * RANKS + rank
end

function cards.rank(card: number): number
	return (card - 1) % RANKS + 1
end

-- A compass belongs to no suit.
function cards.suit(card: number): number?
	return if cards.rank(card) == cards.COMPASS then nil else (card - 1) // RANKS + 1
end

function cards.isNumber(card: number): boolean
	return cards.rank(card) < cards.ANCHOR
end

function cards.fits(card: number, top: number, suitToFollow: number): boolean
	local suit = cards.suit(card)
	return suit == nil or suit == suitToFollow or cards.rank(card) == cards.rank(top)
end

return cards
