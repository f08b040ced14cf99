--!strict

local cards = require("../cards")
local events = require("../events")
local parts = require("../client/parts")
local rig = require("./rig")

local SPARE = cards.of(rig.FISH, 1)

-- Plays one card of shells at a table of that many, and gives the round that follows.
local function after(rank, seatCount)
	return test.server(
		[[
			local rules, card, seatCount = require("../server/rules"), ...
			local round = rules.deal(seatCount, 1)
			round.hands[1][1] = card
			rules.play(round, card, 0)
			return round
		]],
		cards.of(rig.SHELL, rank),
		seatCount
	)
end

test.case("an anchor skips a seat, a crab gives it two cards too, and the tide turns play round", function()
	test.eq(after(cards.ANCHOR, 4).turn, 3)

	local pinched = after(cards.CRAB, 3)
	test.eq({ pinched.turn, #pinched.hands[2] - #pinched.hands[3] }, { 3, 2 })

	test.eq(after(cards.TIDE, 4).turn, 4)
	test.eq(after(cards.TIDE, 2).turn, 1)
end)

test.case(
	"the server refuses a card that is not held or does not fit, a false suit, and a pass with no draw",
	function()
		local compass = cards.of(rig.FISH, cards.COMPASS)
		rig.sitDown()
		rig.deal({ { SPARE, compass }, { cards.of(rig.SHELL, 1) } })
		local before = rig.round()

		events.Play:Push(cards.of(rig.SHELL, 1), 0)
		events.Play:Push(SPARE, rig.SHELL)
		events.Play:Push(255, 1)
		events.Play:Push(compass, 0)
		events.Play:Push(compass, 5)
		events.Pass:Push()
		events.Deal:Push()
		events.Again:Push()
		events.Arrange:Push(4, 3, true)
		test.step(3)
		test.eq(rig.round(), before)
	end
)

-- The computer is told that its rival is nearly out, which makes it fondest of crabs.
local PLAY_OUT = [[
	local computer, rules = require("../server/computer"), require("../server/rules")
	local seatCount, hoardingTurns = ...
	local round = rules.deal(seatCount, 1)

	for _ = 1, hoardingTurns do
		rules.draw(round)
		if round.drawn then
			rules.endTurn(round)
		end
	end

	for _ = 1, 1000 do
		local card = computer.chooseCard(round.hands[round.turn], rules.playable(round), 1)
		if card then
			rules.play(round, card, computer.chooseSuit(round.hands[round.turn]))
		else
			rules.draw(round)
		end
		if round.winner then
			return round
		end
	end
	error("the round never ended")
]]

test.case("rounds end, and no card is lost or doubled as the pile is shuffled back", function()
	for hoardingTurns = 0, 49 do
		local round, pack = test.server(PLAY_OUT, hoardingTurns % 3 + 2, hoardingTurns), {}

		for _, heap in { round.deck, round.pile, table.unpack(round.hands) } do
			table.move(heap, 1, #heap, #pack + 1, pack)
		end
		table.sort(pack)
		test.eq(pack, parts.range(cards.COUNT))
	end
end)
