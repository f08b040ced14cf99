--!strict
-- What one player may know. Cards leave the server by no other way, and of other hands only the size does.

local events = require("../events")
local records = require("./records")
local room = require("./room")
local rules = require("./rules")

local PILE_SHOWN = 4

local views = {}

local function viewRound(round: rules.Round, mySeat: number): events.RoundView
	local isMyTurn = round.turn == mySeat and not round.winner

	return {
		hand = round.hands[mySeat],
		playable = if isMyTurn then rules.playable(round) else {},
		hasDrawn = isMyTurn and round.drawn ~= nil,
		pile = table.move(round.pile, math.max(1, #round.pile - PILE_SHOWN + 1), #round.pile, 1, {}),
		deckCount = #round.deck,
		suit = round.suit,
		direction = round.direction,
		turn = round.turn,
		lastPlayer = round.lastPlayer,
		winner = round.winner,
	}
end

local function viewTable(mySeat: number): events.TableView
	local round, seats = room.round, {}

	for index, seat in room.seats do
		seats[index] = {
			name = seat.name,
			wins = seat.userId and records.get(seat.userId).wins,
			isAway = seat.isAway,
			wantsAgain = seat.wantsAgain,
			pearls = seat.pearls,
			cardCount = if round then #round.hands[index] else 0,
		}
	end

	return {
		phase = room.phase,
		seats = seats,
		mySeat = mySeat,
		captain = room.captain(),
		goal = room.goal,
		isBrisk = room.isBrisk,
		roundNumber = room.roundNumber,
		round = round and viewRound(round, mySeat),
	}
end

function views.send(userId: number): ()
	local mySeat = room.seatOf(userId)
	events.View:PushTo(userId, { record = records.get(userId), table = mySeat and viewTable(mySeat) })
end

return views
