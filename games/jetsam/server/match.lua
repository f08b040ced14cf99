--!strict
-- Runs rounds until a seat has enough pearls, and moves for whoever is not there to move.

local cards = require("../cards")
local computer = require("./computer")
local events = require("../events")
local records = require("./records")
local room = require("./room")
local rules = require("./rules")
local seating = require("./seating")

local THINKING_SECONDS, BRISK_THINKING_SECONDS = 1.2, 0.45
local SCORING_SECONDS = 3
-- How long one person may keep others waiting.
local TURN_SECONDS, REMATCH_SECONDS = 45, 20
local BANTER_CHANCE = 0.5

local match = {}

local waited = 0

local function beginRound(): ()
	room.roundNumber += 1

	local firstSeat = (room.roundNumber - 1) % #room.seats + 1
	room.phase, room.round, waited = "playing", rules.deal(#room.seats, firstSeat), 0
	room.announce(firstSeat, "dealt")
end

local function banter(index: number, phrase: string): ()
	if not room.seats[index].userId and math.random() < BANTER_CHANCE then
		room.tell(events.Said, index, phrase, true)
	end
end

local function score(winner: number): ()
	room.phase = "scored"
	room.seats[winner].pearls += 1
	room.announce(winner, "pearl")
	banter(winner % #room.seats + 1, "nice")

	if room.seats[winner].pearls == room.goal then
		for index, seat in room.seats do
			if seat.userId then
				records.addMatch(seat.userId, index == winner)
			end
		end
	end
end

local function finish(winner: number): ()
	room.phase, waited = "over", 0
	room.announce(winner, "won")
	banter(winner % #room.seats + 1, "goodGame")
	seating.clearIfDeserted()
end

function match.begin(): ()
	seating.lay(#room.seats)
	for _, seat in room.seats do
		seat.pearls, seat.wantsAgain = 0, false
	end

	room.roundNumber = 0
	beginRound()
	banter(#room.seats, "hello")
end

function match.play(round: rules.Round, card: number, namedSuit: number): ()
	local player, rank = round.turn, cards.rank(card)
	local victim = rules.play(round, card, namedSuit)

	waited = 0
	room.announce(player, if #round.hands[player] == 1 then "lastCard" else "played")

	if round.winner then
		score(player)
	elseif victim and rank == cards.CRAB then
		room.announce(victim, "pinched")
		banter(victim, "ouch")
	elseif victim then
		room.announce(victim, "anchored")
	elseif rank == cards.TIDE then
		room.announce(player, "turnedTide")
	end
end

function match.draw(round: rules.Round): ()
	waited = 0
	room.announce(round.turn, "drew")
	rules.draw(round)
end

function match.pass(round: rules.Round): ()
	waited, room.isStale = 0, true
	rules.endTurn(round)
end

local function moveByComputer(round: rules.Round): ()
	local hand = round.hands[round.turn]
	local card = computer.chooseCard(hand, rules.playable(round), #round.hands[rules.nextSeat(round)])

	if card then
		match.play(round, card, computer.chooseSuit(hand))
	else
		match.draw(round)
	end
end

local function secondsToMove(seat: room.Seat): number
	if room.isAttended(seat) then
		return if #room.attendedSeats() > 1 then TURN_SECONDS else math.huge
	end
	return if room.isBrisk then BRISK_THINKING_SECONDS else THINKING_SECONDS
end

local function awaitRematch(): ()
	local attended, votes = room.attendedSeats(), 0
	for _, seat in attended do
		votes += if seat.wantsAgain then 1 else 0
	end

	if votes == 0 then
		waited = 0
	elseif votes == #attended or waited >= REMATCH_SECONDS then
		match.begin()
	end
end

function match.advance(dt: number): ()
	local round = room.round
	if not round then
		return
	end
	waited += dt

	if room.phase == "over" then
		awaitRematch()
	elseif not round.winner then
		if waited >= secondsToMove(room.seats[round.turn]) then
			moveByComputer(round)
		end
	elseif waited >= SCORING_SECONDS then
		if room.seats[round.winner].pearls == room.goal then
			finish(round.winner)
		else
			beginRound()
		end
	end
end

return match
