--!strict
-- What is saved: each player's wins and hat, and the hall of fame.

type Champion = { userId: number, name: string, wins: number }

local HALL_SIZE = 5

local records = {}

local hall = Instance.new("Folder", World)
hall.Name = "HallOfFame"
for _ = 1, HALL_SIZE do
	Instance.new("Folder", hall)
end

local function publish(champions: { Champion }): ()
	local rows = hall:GetChildren()
	for place, champion in champions do
		rows[place].attr.name, rows[place].attr.wins = champion.name, champion.wins
	end
end

local function induct(player: Entity, old: { Champion }): { Champion }
	local champions, place = {}, 1
	for _, champion in old do
		if champion.userId ~= player.UserId then
			table.insert(champions, champion)
			place += if champion.wins >= player.attr.wins then 1 else 0
		end
	end
	table.insert(champions, place, { userId = player.UserId, name = player.Name, wins = player.attr.wins })
	champions[HALL_SIZE + 1] = nil
	return champions
end

function records.winsOf(player: Entity): number
	return Store.Get(`wins/{player.UserId}`) or 0
end

function records.addWin(player: Entity): ()
	player.attr.wins = records.winsOf(player) + 1
	Store.Set(`wins/{player.UserId}`, player.attr.wins)

	local champions = induct(player, Store.Get("champions") or {})
	Store.Set("champions", champions)
	publish(champions)
end

function records.hatOf(player: Entity): number
	return Store.Get(`hat/{player.UserId}`) or 1
end

function records.setHat(player: Entity, hat: number): ()
	Store.Set(`hat/{player.UserId}`, hat)
end

publish(Store.Get("champions") or {})

return records
