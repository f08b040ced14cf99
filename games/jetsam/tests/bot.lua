--!strict
-- Plays a whole match by pad buttons alone, for test cases.

local model = require("../client/model")

local MOST_PRESSES = 60
local MOST_STEPS = 60 * 60 * 20

local bot = {}

local function middleOf(node: Entity): Vector
	return node:ToWindow(node.AbsoluteSize / 2)
end

-- Steers by where things are drawn, as a person would. Cards lie in a row, however they are lifted.
local function directionTo(goal: Entity, from: Entity): string
	local way = middleOf(goal) - middleOf(from)
	local isInRow = string.find(goal.Name, "^Card") ~= nil or math.abs(way.Y) < 20

	if isInRow then
		return if way.X > 0 then "PadRight" else "PadLeft"
	end
	return if way.Y > 0 then "PadDown" else "PadUp"
end

-- Moves the focus to the node of that name, presses it, and waits for the server's answer.
function bot.press(name: string): ()
	local goal = assert(test.find(name), `there is no {name}`)

	for _ = 1, MOST_PRESSES do
		local focused = Focus.Current
		if focused == goal then
			test.key("PadSouth")
			test.step(2)
			return
		end
		test.key(if focused then directionTo(goal, focused) else "PadDown")
	end
	error(`a pad cannot reach {name}`)
end

local function takeTurn(): ()
	local playable = model.round:get().playable

	-- The hand has to settle before it can be steered through.
	test.step(16)
	if #playable == 0 then
		bot.press("Draw")
		return
	end

	bot.press(`Card{playable[#playable]}`)
	if test.find("Suit2") then
		bot.press("Suit2")
	end
end

local function playToEnding(): ()
	for _ = 1, MOST_STEPS do
		if model.screen:get() == "ending" then
			test.step()
			return
		elseif model.isMyTurn() then
			takeTurn()
		else
			test.step()
		end
	end
	error("the match never ended")
end

-- From the title screen, through a brisk match of one pearl, and back.
function bot.playOnce(): ()
	test.step(2)
	bot.press("Play")
	bot.press("Goal1")
	bot.press("Pace2")
	bot.press("Deal")
	playToEnding()
	bot.press("ToTitle")
	assert(test.find("Title"), "the title screen did not come back")
end

return bot
