local bag = require("../rules/bag")
local hero = require("../world/hero")
local pad = require("./pad")
local progress = require("../rules/progress")
local walker = require("./walker")

test.case("with no save, or one of another version, there is nothing to continue", function()
	test.eq(test.find("title.continue").Disabled, true)
	Store.Set("progress", { version = 99, record = {} })
	test.eq(progress.isSaved(), false)
end)

test.case("continuing brings back the place, the bag and the story", function()
	pad.startNewGame()
	walker.use("child")
	local position = hero.position
	pad.saveAndLeave()
	test.eq(Focus.Current.Name, "title.continue")

	progress.reset()
	progress.load()
	pad.continueGame()
	test.eq({ hero.position, bag.count("bread"), progress.has("fedByChild") }, { position, 1, true })
end)

test.case("a new game asks before it replaces a save", function()
	pad.startNewGame()
	progress.earn(5)
	pad.saveAndLeave()

	pad.press("title.new")
	test.key("PadEast")
	test.eq({ Focus.Current.Name, progress.coins:get() }, { "title.new", 15 })

	pad.startNewGame()
	progress.load()
	test.eq(progress.coins:get(), 10)
end)

test.case("a hero saved where a bush has grown back can walk away", function()
	pad.startNewGame()
	pad.saveAndLeave()
	progress.place.position = Vector2.new(12.5, 14.5)
	pad.continueGame()

	local start = hero.position
	test.stick(0, 1)
	test.step(15)
	assert(hero.position.Y < start.Y - 0.5, "the hero is stuck")
end)
