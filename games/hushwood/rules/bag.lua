--!strict
-- The hero's slots. Each kind of item makes one stack.

local items = require("./items")
local progress = require("./progress")

local bag = {}

function bag.slotOf(item: string): number?
	for index, slot in progress.slots:get() do
		if slot and slot.item == item then
			return index
		end
	end

	return nil
end

function bag.count(item: string): number
	local index = bag.slotOf(item)

	return if index then progress.slots:get()[index].count else 0
end

-- A negative change takes items out.
function bag.add(item: string, change: number): ()
	local slots, count = progress.slots:get(), bag.count(item) + change

	slots[bag.slotOf(item) or table.find(slots, false)] = count > 0 and { item = item, count = count }
	progress.slots:set(slots)
end

function bag.swap(first: number, second: number): ()
	local slots = progress.slots:get()

	slots[first], slots[second] = slots[second], slots[first]
	progress.slots:set(slots)
end

-- That of the best blade, or 0 with none.
function bag.damage(): number
	local best = 0
	for _, slot in progress.slots:get() do
		best = math.max(best, slot and items[slot.item].damage or 0)
	end

	return best
end

return bag
