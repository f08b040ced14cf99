--!strict
-- Who comes in each hour, and when. They come in packs, each from one gate.

local arena = require("./arena")
local bestiary = require("./bestiary")
local foes = require("./foes")
local heroes = require("./heroes")
local moth = require("./moth")

local PACKS = {
	{ "gloom gloom", "gloom gloom", "gloom gloom gloom", "gloom gloom gloom", "hound gloom gloom" },
	{ "gloom gloom gloom", "hound hound", "gloom gloom gloom gloom", "wisp", "hound gloom gloom gloom", "hound wisp" },
	{
		"brute",
		"gloom gloom gloom gloom",
		"wisp wisp",
		"hound hound gloom",
		"gloom gloom gloom gloom",
		"brute gloom gloom",
	},
	{
		"hound hound hound",
		"gloom gloom gloom gloom gloom",
		"wisp wisp gloom gloom",
		"brute hound",
		"gloom gloom gloom gloom gloom",
		"hound hound wisp",
		"gloom gloom gloom gloom gloom gloom",
	},
	{
		"brute gloom gloom gloom",
		"wisp wisp hound hound",
		"gloom gloom gloom gloom gloom gloom",
		"brute brute",
		"hound hound hound wisp",
		"gloom gloom gloom gloom gloom gloom",
		"brute wisp wisp",
		"hound hound gloom gloom gloom gloom",
	},
}
local FIRST_SECONDS, PACK_SECONDS = 1.5, 4
-- Each hero after the first adds these shares of packs, and of the boss's health.
local PACKS_FOR_EACH_FRIEND, BOSS_FOR_EACH_FRIEND = 0.7, 0.5
local TOUGHNESS_AN_HOUR = 0.12

local waves = {}
local queue: { string } = {}
local gap, untilNext = 0, 0
local boss: Entity? = nil

function waves.start(hour: number): ()
	local scale = 1 + PACKS_FOR_EACH_FRIEND * (#heroes.all - 1)
	local packs = PACKS[hour]
	queue, boss, gap, untilNext = {}, nil, PACK_SECONDS / scale, FIRST_SECONDS

	if packs then
		for index = 1, math.round(#packs * scale) do
			queue[index] = packs[math.min(math.ceil(index / scale), #packs)]
		end
	else
		local toughness = 1 + BOSS_FOR_EACH_FRIEND * (#heroes.all - 1)
		local sprite = foes.spawn(moth, arena.hearth.Position - Vector2.new(0, 240), toughness)
		Tags.Add(sprite, "Boss")
		boss = sprite
	end
end

local function release(pack: string): ()
	local gates = Tags.Find("Gate")
	local gate = gates[math.random(#gates)].Position
	for name in string.gmatch(pack, "%a+") do
		local place = gate + Vector2.new(math.random(-14, 14), math.random(-14, 14))
		foes.spawn(bestiary[name], place, 1 + TOUGHNESS_AN_HOUR * math.max(0, arena.status.hour - 2))
	end
end

-- Returns whether the hour has been won.
function waves.update(dt: number): boolean
	if boss then
		return not boss:IsAlive()
	end

	-- Quick work brings the next pack on sooner.
	local isClear = #Tags.Find("Foe") == 0
	untilNext -= if isClear and untilNext > FIRST_SECONDS then dt * 4 else dt

	if untilNext <= 0 and #queue > 0 then
		release(table.remove(queue, 1) :: string)
		untilNext = gap
		return false
	end
	return isClear and #queue == 0
end

return waves
