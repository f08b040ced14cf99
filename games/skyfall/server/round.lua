--!strict
-- One round: colours are called until one contestant is left or the waves run out.

local arena = require("./arena")
local events = require("../events")
local field = require("./field")
local gems = require("./gems")
local islands = require("./islands")
local rivals = require("./rivals")
local rules = require("../rules")
local status = require("./status")

local COUNTDOWN_SECONDS, DROP_SECONDS, RESULT_SECONDS = 3, 1.4, 2
local START_RADIUS = 4
-- A character whose middle is lower has its feet well under the floor that is about to return.
local SUNK_HEIGHT = 0.7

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
	events.Effect:Push("drop", Vector3.zero)
	hold("drop", DROP_SECONDS)

	rivals.rest()
	for _, character in field.standing() do
		if character.Position.Y < SUNK_HEIGHT then
			field.knockOut(character)
		else
			character.attr.score += rules.POINTS.wave
		end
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
		events.Effect:Push("win", character.Position)
	end
	status.survivors, status.winner = #survivors, if #survivors == 1 then survivors[1].Name else ""
	hold("result", RESULT_SECONDS)
end
