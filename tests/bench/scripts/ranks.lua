--!strict
-- Fills a leaderboard with a million keys. Prints the milliseconds that `Top` and `Rank` then take, less their wait for a tick.

local KEYS, THREADS, CALLS = 1000000, 4000, 2000
local board = SharedStore.OpenOrdered("bench")

local function timeEach(count: number, call: (index: number) -> ()): number
	local began, started, ended = os.clock(), 0, 0

	for _ = 1, THREADS do
		task.spawn(function(): ()
			while started < count do
				started += 1
				call(started)
				ended += 1
			end
		end)
	end
	while ended < count do
		task.wait()
	end
	return (os.clock() - began) / count * 1000
end

timeEach(KEYS, function(key: number): ()
	board:Set(key, math.random(KEYS))
end)
print(
	"result",
	timeEach(CALLS, function(): ()
		board:Top(100)
	end)
)
print(
	"result",
	timeEach(CALLS, function(): ()
		board:Rank(math.random(KEYS))
	end)
)
game.Quit()
