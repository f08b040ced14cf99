--!strict
-- Who is playing, their hearts, and falling and getting up. Each hero is moved by its owner's client.

local arena = require("./arena")
local fire = require("./fire")
local geometry = require("../geometry")
local gifts = require("../gifts")
local rules = require("../rules")

-- Enough for the fastest hero who dashes as often as they can.
local MAX_SPEED = 240
local MERCY_SECONDS = 1.2
local REVIVE_RADIUS, REVIVE_SECONDS = 24, 1.2
-- With no friend at hand, the fire brings a hero back, for a price.
local REKINDLE_SECONDS, REKINDLE_ALONE_SECONDS, REKINDLE_FUEL = 12, 3, 15

export type Hero = {
	sprite: Entity,
	player: Player,
	seat: number,
	safeUntil: number,
	dashUntil: number,
	readyAt: { [string]: number },
	-- The foes that this dash has burnt.
	burnt: { [Entity]: boolean },
}

local heroes = { all = {} :: { Hero } }

function heroes.reset(hero: Hero): ()
	local sprite, attr = hero.sprite, hero.sprite.attr
	for _, gift in gifts do
		attr[gift.key] = nil
	end
	attr.hearts, attr.embers, attr.slain, attr.fed, attr.progress = rules.maxHearts(sprite), 0, 0, 0, 0
	attr.mayChoose = false
	sprite.Position, sprite.MaxOwnerSpeed = arena.find(`Start{attr.slot}`).Position, MAX_SPEED
end

function heroes.join(player: Player, seat: number): ()
	local taken = {}
	for _, hero in heroes.all do
		if hero.player == player and hero.seat == seat then
			return
		end
		taken[hero.sprite.attr.slot] = true
	end

	local slot = 1
	while taken[slot] do
		slot += 1
	end
	if slot > rules.MAX_HEROES then
		return
	end

	local sprite = Prefabs.Spawn("Hero")
	sprite.Name, sprite.Image, sprite.Parent = `Hero{slot}`, `assets/hero{slot}.aseprite`, arena.map
	sprite.attr = { slot = slot, seat = seat, owner = player.UserId }

	local hero =
		{ sprite = sprite, player = player, seat = seat, safeUntil = 0, dashUntil = 0, readyAt = {}, burnt = {} }
	heroes.reset(hero)
	sprite.NetworkOwner = player
	table.insert(heroes.all, hero)
	arena.show("revive", sprite.Position)
end

-- Removes the hero in one of a player's seats, or with no seat all of theirs.
function heroes.leave(player: Player, seat: number?): ()
	for index = #heroes.all, 1, -1 do
		local hero = heroes.all[index]
		if hero.player == player and (seat == nil or hero.seat == seat) then
			table.remove(heroes.all, index)
			hero.sprite:Destroy()
		end
	end
end

function heroes.standing(): { Entity }
	local sprites = {}
	for _, hero in heroes.all do
		if rules.isStanding(hero.sprite) then
			table.insert(sprites, hero.sprite)
		end
	end
	return sprites
end

function heroes.heal(hero: Hero, hearts: number): ()
	local sprite = hero.sprite
	if not rules.isStanding(sprite) then
		hero.safeUntil, sprite.MaxOwnerSpeed, sprite.attr.progress = game.Time + MERCY_SECONDS, MAX_SPEED, 0
		arena.show("revive", sprite.Position, nil, sprite)
	end
	sprite.attr.hearts = math.min(sprite.attr.hearts + hearts, rules.maxHearts(sprite))
end

-- Returns whether the blow landed.
function heroes.hurt(hero: Hero, from: Vector): boolean
	local sprite = hero.sprite
	if game.Time < hero.safeUntil or not rules.isStanding(sprite) then
		return false
	end

	hero.safeUntil = game.Time + MERCY_SECONDS
	sprite.attr.hearts -= 1
	arena.show("hurt", sprite.Position, geometry.direction(from, sprite.Position), sprite)

	if not rules.isStanding(sprite) then
		-- A limit of 0 would be no limit.
		sprite.MaxOwnerSpeed, sprite.attr.progress = 0.001, 0
		arena.show("fall", sprite.Position, nil, sprite)
	end
	return true
end

function heroes.reviveFallen(dt: number): ()
	local standing = heroes.standing()
	local unaided = if #standing == 0 then REKINDLE_ALONE_SECONDS else REKINDLE_SECONDS

	for _, hero in heroes.all do
		local sprite = hero.sprite
		if rules.isStanding(sprite) then
			continue
		end

		local friend = geometry.nearest(standing, sprite.Position, REVIVE_RADIUS)
		sprite.attr.progress += dt / (if friend then REVIVE_SECONDS else unaided)
		if sprite.attr.progress >= 1 then
			heroes.heal(hero, 3)
			if not friend then
				fire.bite(REKINDLE_FUEL)
			end
		end
	end
end

return heroes
