--!strict
-- A queue of timers, soonest first: a binary heap.

export type Timer = {
	thread: thread,
	ticket: number,
	arguments: any,
	-- When it is due, and the step and time at which it was set.
	due: number,
	step: number,
	since: number,
}

local timers = {}

local function isBefore(first: Timer, second: Timer): boolean
	return first.due < second.due or first.due == second.due and first.ticket < second.ticket
end

function timers.push(heap: { Timer }, timer: Timer): ()
	local index = #heap + 1

	while index > 1 and isBefore(timer, heap[index // 2]) do
		heap[index] = heap[index // 2]
		index //= 2
	end
	heap[index] = timer
end

function timers.removeFirst(heap: { Timer }): ()
	local last = table.remove(heap) :: Timer
	local index, count = 1, #heap

	while index * 2 <= count do
		local child = index * 2
		if child < count and isBefore(heap[child + 1], heap[child]) then
			child += 1
		end
		if not isBefore(heap[child], last) then
			break
		end

		heap[index] = heap[child]
		index = child
	end

	if count > 0 then
		heap[index] = last
	end
end

return timers
