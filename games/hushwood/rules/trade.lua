--!strict
-- What the shop stocks, and when it will deal.

local bag = require("./bag")
local items = require("./items")
local progress = require("./progress")
local remedies = require("./remedies")

local trade = {
	STOCK = { "bread", "tonic", "earmuffs", "charm", "steel" },
	WANTED = { "jelly", "pearl", "bread", "tonic" },
}

local function priceOf(item: string): number
	return (assert(items[item].price, "the shop does not stock that"))
end

local function worthOf(item: string): number
	return (assert(items[item].worth, "the shop does not want that"))
end

function trade.isSoldOut(item: string): boolean
	return items[item].isUnique == true and progress.has(`bought.{item}`)
end

function trade.canBuy(item: string): boolean
	return not trade.isSoldOut(item) and progress.coins:get() >= priceOf(item)
end

function trade.canSell(item: string): boolean
	return bag.count(item) > 0
end

function trade.buy(item: string): ()
	local before = remedies.fullHealth()

	progress.earn(-priceOf(item))
	progress.mark(`bought.{item}`)
	bag.add(item, 1)
	-- A new heart comes full.
	remedies.heal(remedies.fullHealth() - before)
end

function trade.sell(item: string): ()
	bag.add(item, -1)
	progress.earn(worthOf(item))
end

return trade
