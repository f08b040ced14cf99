--!strict
-- Prints how many updates a second so many threads make, each of a random one of so many keys.

local THREADS, KEYS, SECONDS = table.unpack(require("./settings"))
local store, count = SharedStore.Open("bench"), 0

local function addOne(old: number?): number
	return (old or 0) + 1
end

for _ = 1, THREADS do
	task.spawn(function(): ()
		while count >= 0 do
			store:Update(math.random(KEYS), addOne)
			count += 1
		end
	end)
end

task.wait(1)
local before, began = count, os.clock()
task.wait(SECONDS)
print("result", (count - before) / (os.clock() - began))
count = -math.huge
game.Quit()
