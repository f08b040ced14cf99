--!strict
-- The hero's slots. Each kind of item makes one stack.

local items = require("./items")
local progress = require("./progress")

local bag = {}

function bag.stackIn(index: number): progress.Stack?
	return progress.slots:get()[index] or nil
end

function bag.slotOf(item: string): number?
	for index = 1, progress.SLOTS do
		local stack = bag.stackIn(index)
		if stack and stack.item == item then
			return index
		end
	end

	return nil
end

function bag.count(item: string): number
	local index = bag.slotOf(item)
	local stack = index and bag.stackIn(index)

	return if stack then stack.count else 0
end

-- A negative change takes items out.
function bag.add(item: string, change: number): ()
	local slots, count = progress.slots:get(), bag.count(item) + change
	local index = assert(bag.slotOf(item) or table.find(slots, false), "the bag is full")

	slots[index] = count > 0 and { item = item, count = count }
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
	for index = 1, progress.SLOTS do
		local stack = bag.stackIn(index)
		best = math.max(best, stack and items[stack.item].damage or 0)
	end

	return best
end

return bag
