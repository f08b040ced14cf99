--!strict
-- Sets tables up for test cases.

local cards = require("../cards")
local events = require("../events")

export type Friend = { run: (any, string, ...any) -> ...any, leave: (any) -> (), rejoin: (any) -> () }

local rig = {}

rig.SHELL, rig.STAR, rig.FISH, rig.KELP = 1, 2, 3, 4

function rig.click(name: string): ()
	test.click(assert(test.find(name), `there is no {name}`))
	test.step(2)
end

function rig.sitDown(): ()
	test.step(2)
	rig.click("Play")
end

-- Sends a request as another client would, whatever its screen offers.
function rig.ask(friend: Friend, request: string, ...: any): ()
	friend:run([[require("../events")[...]:Push(select(2, ...))]], request, ...)
	test.step(2)
end

-- A client that joins asks for a seat by itself.
function rig.seatFriend(): Friend
	local friend = test.join()
	test.step(2)
	return friend
end

-- Replaces the deal, with the turn at the first seat and a five of shells on the pile.
function rig.setHands(hands: { { number } }, nextDraw: number?): ()
	local top = cards.of(rig.SHELL, 5)
	local used, deck = { [top] = true, [nextDraw or top] = true }, {}

	for _, hand in hands do
		for _, card in hand do
			used[card] = true
		end
	end
	for card = 1, cards.COUNT do
		if not used[card] then
			table.insert(deck, card)
		end
	end
	deck[#deck + 1] = nextDraw :: number

	test.server(
		[[
			local room = require("../server/room")
			room.round, room.isStale = ..., true
		]],
		{ hands = hands, deck = deck, pile = { top }, suit = rig.SHELL, direction = 1, turn = 1 }
	)
	test.step(20)
end

-- Starts a match of one pearl from the lobby.
function rig.deal(hands: { { number } }, nextDraw: number?): ()
	events.Arrange:Push(#hands, 1, false)
	test.step(2)
	rig.click("Deal")
	rig.setHands(hands, nextDraw)
end

-- Moves the match's clock on, without the cost of the frames between.
function rig.skip(seconds: number): ()
	test.server([[require("../server/match").advance(...)]], seconds)
	test.step(2)
end

-- The round as the server has it.
function rig.round(): any
	return test.server([[return require("../server/room").round]])
end

return rig
