--!strict
-- Judges foes' blows as each player saw them.
--
-- A joined player sees a blow late, and their dodge takes as long again to arrive. So a blow waits for that
-- round trip, and is then tested against where their hero is, and whether it is dashing.

local heroes = require("./heroes")

-- How far in the past a joined client draws what the server moves.
local DRAWING_DELAY = 0.1
local LONGEST_WAIT = 0.4
local HERO_RADIUS = 4

type Threat = { hero: heroes.Hero, source: Entity, at: Vector, radius: number, due: number }

local threats = {}
local pending: { Threat } = {}

local function delayOf(player: Player): number
	return if player.Ping > 0 then math.min(player.Ping + DRAWING_DELAY, LONGEST_WAIT) else 0
end

function threats.add(source: Entity, at: Vector, radius: number): ()
	for _, hero in heroes.all do
		local due = game.Time + delayOf(hero.player)
		table.insert(pending, { hero = hero, source = source, at = at, radius = radius, due = due })
	end
end

-- A player who strikes first, as they saw it, is not hit by what that foe did meanwhile.
function threats.cancel(source: Entity): ()
	for index = #pending, 1, -1 do
		if pending[index].source == source then
			table.remove(pending, index)
		end
	end
end

function threats.update(): ()
	local waiting = {}
	for _, threat in pending do
		local sprite, source = threat.hero.sprite, threat.source
		if not (sprite:IsAlive() and source:IsAlive()) then
			continue
		end

		if game.Time < threat.due then
			table.insert(waiting, threat)
		elseif (sprite.Position - threat.at).Magnitude < threat.radius + HERO_RADIUS then
			if heroes.hurt(threat.hero, threat.at) and Tags.Has(source, "Orb") then
				source:Destroy()
			end
		end
	end
	pending = waiting
end

return threats
