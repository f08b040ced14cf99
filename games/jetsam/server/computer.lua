--!strict
-- How the computer picks a card. It is told no more than a person in its seat would know.

local cards = require("../cards")

local FEW_CARDS = 2
-- Computers that never stray can hand the same crabs round for ever once the deck is empty.
local WHIM_CHANCE = 0.05

local computer = {}

local function countSuits(hand: { number }): { number }
	local counts = table.create(cards.SUITS, 0)
	for _, card in hand do
		local suit = cards.suit(card)
		if suit then
			counts[suit] += 1
		end
	end
	return counts
end

-- It stays in its longest suit, hinders a rival who is nearly out, and keeps compasses for last.
function computer.chooseCard(hand: { number }, playable: { number }, nextHandSize: number): number?
	if #playable > 0 and math.random() < WHIM_CHANCE then
		return playable[math.random(#playable)]
	end

	local counts = countSuits(hand)
	local best, bestWorth = nil, -math.huge

	for _, card in playable do
		local suit, worth = cards.suit(card), math.random()
		if suit then
			local hinders = not cards.isNumber(card) and nextHandSize <= FEW_CARDS
			worth += counts[suit] + (if hinders then #hand else 0)
		end

		if worth > bestWorth then
			best, bestWorth = card, worth
		end
	end
	return best
end

function computer.chooseSuit(hand: { number }): number
	local counts = countSuits(hand)
	return table.find(counts, math.max(table.unpack(counts))) :: number
end

return computer
