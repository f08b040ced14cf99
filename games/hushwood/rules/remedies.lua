--!strict
-- Health, in half hearts, and the items that restore it.

local bag = require("./bag")
local items = require("./items")
local progress = require("./progress")

local remedies = {}

function remedies.fullHealth(): number
	return progress.BASE_HEALTH + 2 * bag.count("charm")
end

function remedies.heal(amount: number): ()
	progress.health:set(math.min(progress.health:get() + amount, remedies.fullHealth()))
end

-- Returns false, and keeps the item, if it would do no good.
function remedies.use(item: string): boolean
	local heals = items[item].heals
	if not heals or bag.count(item) == 0 or progress.health:get() == remedies.fullHealth() then
		return false
	end

	bag.add(item, -1)
	remedies.heal(heals)

	return true
end

-- A tonic is kept for when bread would not be enough.
function remedies.useBest(): boolean
	local isBadlyHurt = remedies.fullHealth() - progress.health:get() >= 4

	return isBadlyHurt and remedies.use("tonic") or remedies.use("bread") or remedies.use("tonic")
end

return remedies
