--!strict
-- A match from start to podium, and each player's `stage` in it: title, lobby, match or podium.

local arena = require("./arena")
local field = require("./field")
local gems = require("./gems")
local islands = require("./islands")
local playRound = require("./round")
local podium = require("./podium")
local records = require("./records")
local rivals = require("./rivals")
local rules = require("../rules")
local standings = require("../standings")
local status = require("./status")
local wardrobe = require("./wardrobe")

-- One idle player must not keep the rest from another match.
local PODIUM_SECONDS = 20

local match = {}
local running: thread? = nil

local function playersAt(stage: string): { Entity }
	local found = {}
	for _, player in Players.All() do
		if player.attr.stage == stage then
			table.insert(found, player)
		end
	end
	return found
end

local function admit(player: Entity): ()
	player.attr.stage = "match"
	field.add(player.Character :: Entity)
end

local function fillField(): ()
	for _, rival in rivals.resize(rules.FIELD_SIZE - #playersAt("match")) do
		if not rival.attr.score then
			field.add(rival)
		end
	end
end

function match.withdraw(player: Entity, stage: string): ()
	local character = player.Character :: Entity
	if character.attr.score then
		field.remove(character)
		wardrobe.setHat(character, character.attr.hat)
		islands.sendToLobby(character)
	end
	player.attr.stage = stage
end

local function finish(): ()
	local ranked = standings(field.all())
	podium.present(ranked)
	status.phase, status.winner = "podium", ranked[1].Name

	for _, player in playersAt("match") do
		player.attr.stage = "podium"
		if player.Character == ranked[1] then
			records.addWin(player)
		end
	end

	task.wait(PODIUM_SECONDS)
	for _, player in playersAt("podium") do
		match.withdraw(player, "lobby")
	end
end

local function play(): ()
	for number = 1, rules.ROUNDS do
		fillField()
		playRound(number)
	end
	finish()
end

function match.start(): ()
	if running then
		return
	end

	for _, player in playersAt("lobby") do
		admit(player)
	end
	running = task.spawn(play)
end

function match.enter(player: Entity): ()
	if player.attr.stage == "match" then
		return
	elseif running and status.phase ~= "podium" then
		admit(player)
	else
		match.withdraw(player, "lobby")
	end
end

function match.endIfDeserted(): ()
	if running and #playersAt("match") + #playersAt("podium") == 0 then
		task.cancel(running)
		running, status.phase = nil, "idle"
		gems.clear()
		rivals.lineUp()
		task.spawn(arena.restore)
	end
end

return match
