--!strict
-- Plays up to the README's picture: a full table in mid-match, with a card on its way to the whirlpool.

local cards = require("../cards")
local events = require("../events")
local rig = require("./rig")

local of, SHELL, STAR, FISH, KELP = cards.of, rig.SHELL, rig.STAR, rig.FISH, rig.KELP

local OPENING, ANSWER, CRAB, THROWN = of(SHELL, 7), of(STAR, 7), of(STAR, cards.CRAB), of(SHELL, cards.CRAB)
local HANDS = {
	{
		OPENING,
		THROWN,
		of(STAR, 3),
		of(STAR, 8),
		of(STAR, cards.ANCHOR),
		of(FISH, cards.CRAB),
		of(KELP, cards.CRAB),
		of(KELP, cards.COMPASS),
	},
	{ ANSWER, of(FISH, 2), of(FISH, 4), of(KELP, 1), of(KELP, 6) },
	{ CRAB, of(FISH, 1), of(KELP, 2), of(KELP, 3) },
	{ of(SHELL, 1), of(SHELL, 2), of(FISH, 6), of(KELP, 4), of(KELP, 5) },
}

return function(): ()
	rig.sitDown()
	local friend = rig.seatFriend()
	test.server([[
		local seats = require("../server/room").seats
		seats[1].name, seats[2].name = "Ada", "Jonas"
	]])
	-- These lines have the names that the test gave the players.
	for _, line in assert(test.find("Log")):GetChildren() do
		line.Visible = false
	end
	rig.ask(friend, "SayPhrase", "hello")
	events.Arrange:Push(#HANDS, 3, false)
	test.step(2)
	rig.click("Deal")

	test.server([[
		local room = require("../server/room")
		room.roundNumber, room.seats[1].pearls, room.seats[2].pearls, room.seats[3].pearls = 5, 2, 1, 1
	]])
	rig.setHands(HANDS)
	rig.ask(friend, "Say", "One more pearl and Ada takes the match.")
	rig.click(`Card{OPENING}`)
	events.Say:Push("Catch me if you can!")
	rig.ask(friend, "Play", ANSWER, 0)
	rig.ask(friend, "Say", "Careful, the puffin is nearly out.")
	test.server(
		[[
			local match, room = require("../server/match"), require("../server/room")
			match.play(room.round, ..., 0)
		]],
		CRAB
	)
	test.step(24)

	local card = assert(test.find(`Card{THROWN}`))
	local grip = card:ToWindow(Vector2.new(30, 76))
	test.move(grip.X, grip.Y)
	test.down()
	test.move(grip.X, grip.Y - 10)
	test.move(590, 352)
	test.step(24)
end
