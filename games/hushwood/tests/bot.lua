--!strict
-- Plays the whole game with a pad, from the title screen back to the title screen.

local pad = require("./pad")
local progress = require("../rules/progress")
local trade = require("../rules/trade")
local walker = require("./walker")

local bot = {}

local function goShopping(list: { string }): ()
	walker.use("trader")

	for _, item in { "jelly", "pearl" } do
		while trade.canSell(item) do
			pad.press(`sell.{item}`)
		end
	end
	for _, item in list do
		pad.press(`buy.{item}`)
	end

	test.key("PadEast")
end

-- Returns the key of the epilogue that it earned.
function bot.playOnce(): string
	pad.startNewGame()

	for _, id in { "elder", "child", "smith", "witch", "southGlowcap", "riverChest" } do
		walker.use(id)
	end
	goShopping({ "earmuffs", "tonic", "tonic", "bread" })
	test.key("PadNorth")
	pad.press("menu.back")

	for _, id in { "eastGlowcap", "northGlowcap", "witch", "keyChest", "gate" } do
		walker.use(id)
	end

	pad.repeatUntil("beating the king", function(): boolean
		return progress.has("kingBeaten")
	end, function(): ()
		walker.use("king")
		walker.duel()
	end)

	walker.use("bell")
	local epilogue = test.find("Epilogue").Text
	pad.press("ending.thanks")
	pad.waitFor("Title")
	test.step(20)

	return epilogue
end

return bot
