--!strict
-- One round, from the deal to an empty hand. It knows seats only by number.

local cards = require("../cards")

export type Round = {
	hands: { { number } },
	deck: { number },
	pile: { number },
	suit: number,
	direction: number,
	turn: number,
	drawn: number?,
	lastPlayer: number?,
	winner: number?,
}

local HAND_SIZE = 6
local CRAB_PENALTY = 2

local rules = {}

local function shuffle(pack: { number }): ()
	for last = #pack, 2, -1 do
		local other = math.random(last)
		pack[last], pack[other] = pack[other], pack[last]
	end
end

-- Gives nil when every card but the top of the pile is in a hand.
local function giveCard(round: Round, seat: number): number?
	if #round.deck == 0 then
		local top = table.remove(round.pile) :: number
		round.deck, round.pile = round.pile, { top }
		shuffle(round.deck)
	end

	local card = table.remove(round.deck)
	if card then
		table.insert(round.hands[seat], card)
	end
	return card
end

function rules.nextSeat(round: Round): number
	return (round.turn - 1 + round.direction) % #round.hands + 1
end

function rules.endTurn(round: Round): ()
	round.turn, round.drawn = rules.nextSeat(round), nil
end

function rules.deal(seatCount: number, firstSeat: number): Round
	local round: Round = { hands = {}, deck = {}, pile = {}, suit = 1, direction = 1, turn = firstSeat }

	for card = 1, cards.COUNT do
		round.deck[card] = card
	end
	shuffle(round.deck)

	for seat = 1, seatCount do
		round.hands[seat] = {}
		for _ = 1, HAND_SIZE do
			giveCard(round, seat)
		end
	end

	-- A round opens on a number, so that nobody suffers a card that nobody played.
	local opening = table.remove(round.deck) :: number
	while not cards.isNumber(opening) do
		table.insert(round.deck, 1, opening)
		opening = table.remove(round.deck) :: number
	end
	round.pile[1], round.suit = opening, cards.suit(opening) :: number

	return round
end

function rules.playable(round: Round): { number }
	if round.drawn then
		return { round.drawn }
	end

	local playable = {}
	for _, card in round.hands[round.turn] do
		if cards.fits(card, round.pile[#round.pile], round.suit) then
			table.insert(playable, card)
		end
	end
	return playable
end

function rules.canPlay(round: Round, card: number, namedSuit: number): boolean
	return table.find(rules.playable(round), card) ~= nil
		and (cards.suit(card) ~= nil or (namedSuit >= 1 and namedSuit <= cards.SUITS))
end

-- Returns the seat that loses its turn to the card, if one does.
function rules.play(round: Round, card: number, namedSuit: number): number?
	local hand, rank = round.hands[round.turn], cards.rank(card)

	table.remove(hand, table.find(hand, card))
	table.insert(round.pile, card)
	round.suit, round.lastPlayer, round.drawn = cards.suit(card) or namedSuit, round.turn, nil

	if #hand == 0 then
		round.winner = round.turn
		return nil
	end

	if rank == cards.TIDE then
		round.direction = -round.direction
	end
	rules.endTurn(round)

	-- Between two, the tide would otherwise change nothing.
	local isSkipped = rank == cards.ANCHOR or rank == cards.CRAB or (rank == cards.TIDE and #round.hands == 2)
	if not isSkipped then
		return nil
	end

	local victim = round.turn
	for _ = 1, if rank == cards.CRAB then CRAB_PENALTY else 0 do
		giveCard(round, victim)
	end
	rules.endTurn(round)
	return victim
end

-- The turn goes on only if the new card can be played.
function rules.draw(round: Round): ()
	local card = giveCard(round, round.turn)

	if card and cards.fits(card, round.pile[#round.pile], round.suit) then
		round.drawn = card
	else
		rules.endTurn(round)
	end
end

return rules
