--!strict
-- Each player's saved count of matches and wins.

local events = require("../events")

local records = {}

local function keyOf(userId: number): string
	return `record/{userId}`
end

function records.get(userId: number): events.Record
	return Store.Get(keyOf(userId)) or { wins = 0, matches = 0 }
end

function records.addMatch(userId: number, hasWon: boolean): ()
	local record = records.get(userId)
	Store.Set(keyOf(userId), { wins = record.wins + (if hasWon then 1 else 0), matches = record.matches + 1 })
end

return records
