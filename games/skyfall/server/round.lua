--!strict
-- One round: colours are called until one contestant is left or the waves run out.

local arena = require("./arena")
local effects = require("./effects")
local field = require("./field")
local gems = require("./gems")
local islands = require("./islands")
local rivals = require("./rivals")
local rules = require("../rules")
local status = require("./status")

local COUNTDOWN_SECONDS, DROP_SECONDS, RESULT_SECONDS = 3, 1.4, 2
local START_RADIUS = 4

local function hold(phase: string, seconds: number): ()
	status.phase, status.seconds, status.endsAt = phase, seconds, game.Time + seconds
	task.wait(seconds)
end

local function countDown(): ()
	local contestants = field.all()
	for index, character in contestants do
		local angle = index / #contestants * 2 * math.pi
		field.setStanding(character, true)
		islands.stand(character, Vector3.new(math.sin(angle), 0, math.cos(angle)) * START_RADIUS)
		character.Anchored = true
	end

	hold("countdown", COUNTDOWN_SECONDS)
	for _, character in field.all() do
		character.Anchored = false
	end
end

local function playWave(wave: rules.Wave): ()
	-- Never the same colour twice running.
	status.color = (status.color + math.random(#rules.COLORS - 1) - 1) % #rules.COLORS + 1
	local safe, doomed = arena.shuffle(status.color, wave.safeTiles)
	gems.scatter(doomed)
	rivals.react(safe, doomed, wave.seconds)
	hold("call", wave.seconds)

	gems.clear()
	arena.dropAllBut(status.color)
	effects.sound("drop", Vector3.zero)
	hold("drop", DROP_SECONDS)

	rivals.rest()
	-- Tiles that came back now would catch whoever is on the way down.
	while field.isAnyoneFalling() do
		task.wait()
	end

	for _, character in field.standing() do
		character.attr.score += rules.POINTS.wave
	end
	arena.restore()
end

return function(number: number): ()
	status.round = number
	countDown()

	for _, wave in rules.WAVES do
		playWave(wave)
		if #field.standing() <= 1 then
			break
		end
	end

	local survivors = field.standing()
	for _, character in survivors do
		character.attr.score += rules.POINTS.round
		effects.sound("fanfare", character.Position)
		effects.winSparks(character.Position)
	end
	status.survivors, status.winner = #survivors, if #survivors == 1 then survivors[1].Name else ""
	hold("result", RESULT_SECONDS)
end
