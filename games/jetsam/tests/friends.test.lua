--!strict

local cards = require("../cards")
local events = require("../events")
local model = require("../client/model")
local rig = require("./rig")

local MINE = { cards.of(rig.SHELL, 1), cards.of(rig.SHELL, 2), cards.of(rig.STAR, 3) }
local THEIRS = { cards.of(rig.SHELL, 6), cards.of(rig.FISH, 7), cards.of(rig.KELP, 8) }

local function playMyFirstCard()
	events.Play:Push(MINE[1], 0)
	test.step(2)
end

local function handOnScreen(friend)
	return friend:run([[
		local held = {}
		for _, node in game.Overlay:FindFirstChild("Hand", true):GetChildren() do
			table.insert(held, tonumber(node.Name:sub(#"Card" + 1)))
		end
		table.sort(held)
		return held
	]])
end

test.case("all that a second client is sent is the same whatever another hand holds", function()
	rig.sitDown()
	local friend = rig.seatFriend()
	rig.deal({ MINE, THEIRS })

	friend:run([[
		local events = require("../events")
		events.heard = {}
		for _, name in { "View", "Happened", "Said", "Refused" } do
			events[name].Received:Connect(function(...)
				table.insert(events.heard, { name, ... })
			end)
		end
	]])

	local function seenByFriend(myHand, myDraw)
		rig.setHands({ myHand, THEIRS }, myDraw)
		events.Draw:Push()
		test.step(2)

		return friend:run([[
			local events, entities = require("../events"), {}
			local heard = events.heard
			events.heard = {}

			for _, root in { screen, World, game.Overlay } do
				for _, entity in root:GetDescendants() do
					table.insert(entities, entity.Name)
				end
			end
			return { heard = heard, entities = entities }
		]])
	end

	local first = seenByFriend(MINE, cards.of(rig.FISH, 1))
	local second = seenByFriend({ cards.of(rig.KELP, 1), cards.of(rig.KELP, 2), cards.COUNT }, cards.of(rig.STAR, 2))

	test.eq(first, second)
	test.eq(first.heard[1][2].table.round.hand, THEIRS)
	test.eq(handOnScreen(friend), THEIRS)
end)

test.case("the first to sit deals, turns are kept and timed, and another match waits for everyone", function()
	rig.sitDown()
	local friend = rig.seatFriend()
	rig.ask(friend, "Arrange", 2, 3, true)
	rig.ask(friend, "Deal")
	test.eq({ model.screen:get(), #model.table:get().seats }, { "lobby", 4 })

	rig.deal({ MINE, THEIRS })
	local before = rig.round()
	rig.ask(friend, "Play", THEIRS[1], 0)
	rig.ask(friend, "Play", MINE[1], 0)
	rig.ask(friend, "Draw")
	test.eq(rig.round(), before)

	rig.skip(45)
	test.eq(rig.round().turn, 2)

	rig.setHands({ { MINE[1] }, THEIRS })
	playMyFirstCard()
	rig.skip(3)
	rig.click("Again")
	test.eq(model.screen:get(), "ending")
	rig.ask(friend, "Again")
	test.eq(model.screen:get(), "table")
end)

test.case("the computer gives way to a latecomer, and stands in until they rejoin or when they get up", function()
	rig.sitDown()
	rig.deal({ MINE, THEIRS })
	local friend = rig.seatFriend()
	test.eq(handOnScreen(friend), THEIRS)

	friend:leave()
	playMyFirstCard()
	test.eq(model.seat(2).isAway, true)

	rig.skip(1.5)
	test.eq(rig.round().hands[2], { THEIRS[2], THEIRS[3] })

	local stranger = rig.seatFriend()
	test.eq(stranger:run([[return require("../client/model").screen:get()]]), "title")

	friend:rejoin()
	test.step(3)

	test.eq(handOnScreen(friend), { THEIRS[2], THEIRS[3] })
	test.eq(model.seat(2).isAway, false)

	rig.ask(friend, "Stand")
	test.eq({ model.seat(2).name, model.seat(2).cardCount }, { nil, 2 })
end)
