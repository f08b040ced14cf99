--!strict
-- A shift: rests and waves in turn, until every guard is down.

local bestiary = require("./bestiary")
local foes = require("./foes")
local gates = require("./gates")
local guards = require("./guards")
local leaderboard = require("./leaderboard")
local rules = require("../rules")
local status = require("./status")

-- This bounds the cost of a frame, however late the wave.
local MOST_FOES = 16
local WAVE_PAY = 100
local FAIR_DISTANCE, DRAINS_IN_USE = 8, 4

local shift = {}
local running: thread? = nil

local function distanceToGuards(point: Vector): number
	local least = math.huge
	for _, guard in guards.standing() do
		least = math.min(least, (guard.Position - point).Magnitude)
	end
	return least
end

-- One of the drains that are nearest to the guards, and yet not under their feet.
local function chooseDrain(): Vector
	local choices: { { place: Vector, cost: number } } = {}
	for _, drain in Tags.Find("Drain") do
		if not gates.isShut(drain.attr.yard) then
			local distance = distanceToGuards(drain.WorldPosition)
			local cost = if distance < FAIR_DISTANCE then 1000 - distance else distance
			table.insert(choices, { place = drain.WorldPosition, cost = cost })
		end
	end

	table.sort(choices, function(a, b): boolean
		return a.cost < b.cost
	end)
	return choices[math.random(math.min(#choices, DRAINS_IN_USE))].place
end

local function rest(seconds: number): ()
	status.phase, status.restEndsAt = "rest", game.Time + seconds
	task.wait(seconds)
end

local function playWave(wave: number): ()
	local roster = bestiary.roster(wave, #guards.onDuty())
	local interval, nextAt = math.max(0.5, 1.7 - 0.12 * wave), game.Time
	status.phase, status.wave = "wave", wave
	-- Saved now, so that a guard who leaves before the end keeps it.
	leaderboard.report(wave)

	repeat
		if #roster > 0 and game.Time >= nextAt and foes.count() < MOST_FOES then
			foes.spawn(table.remove(roster, 1) :: string, chooseDrain(), bestiary.toughness(wave))
			nextAt = game.Time + interval
		end
		status.foesLeft = #roster + foes.count()
		task.wait(0.1)
	until status.foesLeft == 0

	for _, player in guards.onDuty() do
		player.attr.money += WAVE_PAY
		guards.raise(player)
	end
end

local function play(): ()
	rest(rules.FIRST_REST_SECONDS)
	while true do
		playWave(status.wave + 1)
		rest(rules.REST_SECONDS)
	end
end

local function stop(phase: string): ()
	if running then
		task.cancel(running)
	end
	running, status.phase = nil, phase
end

local function tidy(): ()
	foes.clear()
	gates.shutAll()
	status.wave, status.foesLeft = 0, 0
end

function shift.start(): ()
	if running then
		return
	end

	tidy()
	for _, player in Players.All() do
		if player.Character then
			guards.issueKit(player)
		end
	end
	running = task.spawn(play)
end

function shift.enter(player: Entity): ()
	if not player.attr.isOnDuty then
		player.attr.isOnDuty = true
		guards.issueKit(player)
		shift.start()
	end
end

function shift.leave(player: Entity): ()
	player.attr.isOnDuty = false
	guards.issueKit(player)
end

function shift.update(): ()
	if status.phase ~= "idle" and #guards.onDuty() == 0 then
		stop("idle")
		tidy()
	elseif running and #guards.standing() == 0 then
		stop("over")
		status.endedAt = game.Time
		leaderboard.report(status.wave)
	end
end

return shift
