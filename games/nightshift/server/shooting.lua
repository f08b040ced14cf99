--!strict
-- Judges shots. A client chooses only the ray: its origin, the weapon, the magazine and the pace are checked here.

local ballistics = require("../ballistics")
local events = require("../events")
local foes = require("./foes")
local guards = require("./guards")
local rules = require("../rules")

type Holster = { kit: number, magazines: { [string]: number }, busyUntil: number }
type Wound = { damage: number, isHeadshot: boolean }

-- A client's own character runs ahead of the server's by up to this many metres.
local ORIGIN_SLACK = 2
-- Rows bunch up behind a lost packet, so a player may catch up by this many seconds.
local PACE_SLACK = 0.5

local shooting = {}
local holsters: { [Entity]: Holster } = {}

local function holsterOf(player: Entity): Holster
	if not holsters[player] or holsters[player].kit ~= player.attr.kit then
		holsters[player] = { kit = player.attr.kit, magazines = rules.fullMagazines(), busyUntil = 0 }
	end
	return holsters[player]
end

local function spendTime(holster: Holster, seconds: number): ()
	holster.busyUntil = math.max(holster.busyUntil, game.Time - PACE_SLACK) + seconds
end

local function owns(player: Entity, name: string): boolean
	return rules.WEAPONS[name] ~= nil and rules.owned(player, name) > 0
end

local function isFairOrigin(character: Entity, origin: Vector): boolean
	local eyes = ballistics.eyesAbove(character.Position)
	local way = origin - eyes
	if way.Magnitude < ORIGIN_SLACK then
		local between = if way.Magnitude > 0.01 then Physics.Raycast(eyes, way, character) else nil
		return between == nil or between.Entity:HasComponent("Humanoid")
	end
	return false
end

local function woundsOf(weapon: rules.Weapon, pellets: { ballistics.Pellet }): { [Entity]: Wound }
	local wounds: { [Entity]: Wound } = {}
	for _, pellet in pellets do
		if pellet.foe then
			local wound: Wound = wounds[pellet.foe] or { damage = 0, isHeadshot = false }
			wound.damage += weapon.damage * (if pellet.isHeadshot then rules.HEADSHOT else 1)
			wound.isHeadshot = wound.isHeadshot or pellet.isHeadshot
			wounds[pellet.foe] = wound
		end
	end
	return wounds
end

function shooting.shoot(player: Entity, name: string, origin: Vector, direction: Vector): ()
	local holster = holsterOf(player)
	local isReady = owns(player, name) and holster.magazines[name] > 0 and game.Time >= holster.busyUntil
	local isAimed = math.abs(direction.Magnitude - 1) < 0.01
	if not (isReady and isAimed and isFairOrigin(player.Character :: Entity, origin)) then
		return
	end

	local weapon = rules.WEAPONS[name]
	holster.magazines[name] -= 1
	spendTime(holster, weapon.interval)
	guards.gesture(player, "Shoot")
	events.Fired:FireAllClients(player, name, origin, direction)

	for foe, wound in woundsOf(weapon, ballistics.trace(weapon, origin, direction, player)) do
		local isKill = foes.wound(foe, wound.damage * rules.damageScale(player), player, wound.isHeadshot)
		events.Struck:FireClient(player, wound.isHeadshot, isKill)
	end
end

function shooting.reload(player: Entity, name: string): ()
	local holster = holsterOf(player)
	if owns(player, name) and holster.magazines[name] < rules.WEAPONS[name].magazine then
		holster.magazines[name] = rules.WEAPONS[name].magazine
		spendTime(holster, rules.reloadSeconds(player))
		guards.gesture(player, "Reload")
	end
end

function shooting.equip(player: Entity, name: string): ()
	if owns(player, name) then
		guards.equip(player, name)
	end
end

function shooting.forget(player: Entity): ()
	holsters[player] = nil
end

return shooting
