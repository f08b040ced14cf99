--!strict
-- The best wave of each guard, across all of the game's servers. Play never waits for it.

local guards = require("./guards")
local rules = require("../rules")
local status = require("./status")

type Record = { name: string, wave: number }

-- An ordered store holds only numbers, and cannot keep the higher of two. The records do both.
local leaderboard = {
	waves = SharedStore.OpenOrdered("waves"),
	records = SharedStore.Open("records"),
}

local function save(user: number, name: string, wave: number): ()
	local record: Record = leaderboard.records:Update(user, function(old: Record?): Record
		return { name = name, wave = math.max(wave, if old then old.wave else 0) }
	end)
	leaderboard.waves:Set(user, record.wave)
end

local function showLeaders(): ()
	local top, names = leaderboard.waves:Top(rules.LEADERS), {}
	for place, leader in top do
		local record: Record? = leaderboard.records:Get(leader.Key)
		names[place] = if record then record.name else "A guard"
	end

	-- Nothing waits from here on, so no client sees half of a change.
	for place = 1, rules.LEADERS do
		status[`leaderName{place}`], status[`leaderWave{place}`] = names[place], top[place] and top[place].Score
	end
end

local function showRanks(): ()
	for _, player in Players.All() do
		local rank = player:IsAlive() and leaderboard.waves:Rank(player.UserId)
		if player:IsAlive() then
			player.attr.rank = rank
		end
	end
end

-- Saves the wave for everyone on duty, and then reads the board. The next call makes up for one that fails.
function leaderboard.report(wave: number): ()
	local names = {}
	for _, player in guards.onDuty() do
		names[player.UserId] = player.Name
	end

	task.spawn(function(): ()
		local succeeded = pcall(function(): ()
			for user, name in names do
				save(user, name, wave)
			end
			showLeaders()
			showRanks()
		end)
		status.isBoardAway = not succeeded
	end)
end

return leaderboard
