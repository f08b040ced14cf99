--!strict

local bot = require("./bot")
local cards = require("../cards")
local model = require("../client/model")
local rig = require("./rig")

local FITS, MISFIT = cards.of(rig.SHELL, 2), cards.of(rig.FISH, 3)
local COMPASS = cards.of(rig.STAR, cards.COMPASS)
local RIVAL = { cards.of(rig.KELP, 1), cards.of(rig.KELP, 7) }

local function middleOf(name)
	local node = test.find(name)
	return node:ToWindow(node.AbsoluteSize / 2)
end

local function drag(card, to)
	local from = middleOf(`Card{card}`)
	test.move(from.X, from.Y)
	test.down()
	test.move(from.X, from.Y - 10)
	test.move(to.X, to.Y)
	test.up()
	test.step(25)
end

local function begin(hand, nextDraw)
	rig.sitDown()
	rig.deal({ hand, RIVAL }, nextDraw)
end

test.case("a pad alone plays from the title to the ending and back, and leaves nothing behind", function()
	test.step(2)
	local entities = #game.Overlay:GetDescendants()

	bot.playOnce()
	test.eq(#game.Overlay:GetDescendants(), entities)
	test.eq(model.record:get().matches, 1)
end)

test.case("a mouse or a finger drags a card to the whirlpool, and one that misses springs back", function()
	test.resize(900, 900)
	begin({ FITS, MISFIT })
	local home = middleOf(`Card{MISFIT}`)

	drag(MISFIT, middleOf("Whirlpool"))
	test.near(middleOf(`Card{MISFIT}`), home)
	drag(FITS, Vector2.new(800, 100))
	test.eq(rig.round().hands[1], { FITS, MISFIT })

	drag(FITS, middleOf("Whirlpool"))
	test.eq(rig.round().hands[1], { MISFIT })
	assert(test.find(`Discard{FITS}`))

	rig.setHands({ { FITS, MISFIT }, RIVAL })
	local from, to = middleOf(`Card{FITS}`), middleOf("Whirlpool")

	test.touchDown(from.X, from.Y)
	test.touchMove(from.X, from.Y - 20)
	test.touchMove(to.X, to.Y)
	test.touchUp()
	test.step(2)
	test.eq(rig.round().hands[1], { MISFIT })
end)

test.case("a compass asks for a suit, and a drawn card that fits may be kept or played", function()
	begin({ COMPASS, MISFIT })
	drag(COMPASS, middleOf("Whirlpool"))
	test.key("Escape")
	test.eq(#rig.round().hands[1], 2)

	rig.click(`Card{COMPASS}`)
	rig.click(`Suit{rig.FISH}`)
	test.eq(test.find("SuitToFollow").DisplayText, "Fish")

	rig.setHands({ { MISFIT }, RIVAL }, FITS)
	rig.click("Deck")
	test.eq(test.find("Draw").DisplayText, "Keep")
	rig.click("Draw")
	test.eq({ rig.round().turn, rig.round().hands[1] }, { 2, { MISFIT, FITS } })

	rig.setHands({ { MISFIT }, RIVAL }, FITS)
	test.key("D")
	test.step(2)
	test.eq(Focus.Current.Name, `Card{FITS}`)

	test.key("Enter")
	test.step(2)
	test.eq(rig.round().pile[2], FITS)
end)

test.case("a win is saved, and the next match can be left by pad, after a question", function()
	begin({ FITS })
	rig.click(`Card{FITS}`)
	test.step()
	assert(test.find("Prize"), "no pearl rose")
	rig.skip(3)

	test.eq(test.find("Verdict").DisplayText, "You win the match!")
	test.eq(test.server([[return Store.Get(`record/{...}`)]], Players.LocalPlayer.UserId), { wins = 1, matches = 1 })

	rig.click("Again")
	test.eq({ model.screen:get(), model.seat(1).pearls, model.seat(1).cardCount }, { "table", 0, 6 })

	test.key("PadRight")
	assert(Focus.Current:IsDescendantOf(test.find("Table")), "the pad did not start at the table")

	test.key("PadSelect")
	bot.press("Leave")
	bot.press("GiveUp")

	test.eq({ model.screen:get(), rig.round() }, { "title" })
end)
