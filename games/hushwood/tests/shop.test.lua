local bag = require("../rules/bag")
local pad = require("./pad")
local progress = require("../rules/progress")
local shop = require("../screens/shop")

local function openShop()
	task.spawn(shop)
	test.step()
end

test.case("buying takes coins, and stops when they run out", function()
	openShop()
	for _ = 1, 3 do
		pad.press("buy.bread")
	end
	test.eq({ bag.count("bread"), progress.coins:get() }, { 2, 2 })
end)

test.case("selling pays only for what the hero has", function()
	openShop()
	bag.add("pearl", 1)
	pad.press("sell.pearl")
	pad.press("sell.pearl")
	test.eq({ bag.count("pearl"), progress.coins:get() }, { 0, 35 })
end)

test.case("the charm is sold once, and its heart comes full", function()
	openShop()
	progress.earn(90)
	pad.press("buy.charm")
	pad.press("buy.charm")
	test.eq({ bag.count("charm"), progress.coins:get(), progress.health:get() }, { 1, 75, 8 })
end)
