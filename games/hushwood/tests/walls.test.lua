local hero = require("../world/hero")
local pad = require("./pad")
local progress = require("../rules/progress")

local function walkUpFrom(map, position)
	pad.startNewGame()
	pad.saveAndLeave()
	progress.mark("gate")
	progress.place = { map = map, position = position }
	pad.continueGame()

	test.stick(0, 1)
	test.step(50)
end

test.case("the belfry stops the hero", function()
	walkUpFrom("village", Vector2.new(18.5, 9.5))
	test.near(hero.position, Vector2.new(18.5, 8.28))
end)

test.case("a hero who clips the corner of a passage slips into it", function()
	walkUpFrom("hollow", Vector2.new(19.15, 14.6))
	assert(hero.position.Y < 13, "the hero is caught on the corner")
end)
