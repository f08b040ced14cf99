--!strict
-- All that passes between the server and a client. Both sides require this, so they always agree.

export type Phase = "lobby" | "playing" | "scored" | "over"

-- A seat with no name is the computer's.
export type SeatView = {
	name: string?,
	wins: number?,
	isAway: boolean,
	wantsAgain: boolean,
	pearls: number,
	cardCount: number,
}

export type RoundView = {
	hand: { number },
	playable: { number },
	hasDrawn: boolean,
	pile: { number },
	deckCount: number,
	suit: number,
	direction: number,
	turn: number,
	lastPlayer: number?,
	winner: number?,
}

export type TableView = {
	phase: Phase,
	seats: { SeatView },
	mySeat: number,
	captain: number?,
	goal: number,
	isBrisk: boolean,
	roundNumber: number,
	round: RoundView?,
}

export type Record = { wins: number, matches: number }
export type View = { record: Record, table: TableView? }

local ET = game.EventTable

return {
	FEWEST_SEATS = 2,
	MOST_SEATS = 4,
	HIGHEST_GOAL = 3,
	LONGEST_MESSAGE = 80,
	PHRASES = { "hello", "nice", "ouch", "oops", "thanks", "close", "hurry", "goodGame" },

	Look = ET("Look", ET.ToServer, {}),
	Sit = ET("Sit", ET.ToServer, {}),
	Stand = ET("Stand", ET.ToServer, {}),
	Arrange = ET("Arrange", ET.ToServer, { { "seats", ET.U8 }, { "goal", ET.U8 }, { "isBrisk", ET.Bool } }),
	Deal = ET("Deal", ET.ToServer, {}),
	Play = ET("Play", ET.ToServer, { { "card", ET.U8 }, { "namedSuit", ET.U8 } }),
	Draw = ET("Draw", ET.ToServer, {}),
	Pass = ET("Pass", ET.ToServer, {}),
	Again = ET("Again", ET.ToServer, {}),
	Say = ET("Say", ET.ToServer, { { "text", ET.String } }),
	SayPhrase = ET("SayPhrase", ET.ToServer, { { "phrase", ET.String } }),

	View = ET("View", ET.ToClients, { { "view", ET.Data } }),
	Refused = ET("Refused", ET.ToClients, { { "reason", ET.String } }),
	-- These carry the name, empty for the computer, since the seat may have changed hands by the next view.
	Happened = ET("Happened", ET.ToClients, { { "seat", ET.U8 }, { "name", ET.String }, { "what", ET.String } }),
	Said = ET("Said", ET.ToClients, {
		{ "seat", ET.U8 },
		{ "name", ET.String },
		{ "text", ET.String },
		{ "isPhrase", ET.Bool },
	}),
}
