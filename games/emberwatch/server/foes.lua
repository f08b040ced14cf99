--!strict
-- The living foes: running their behaviours, and wounding them.

local arena = require("./arena")
local embers = require("./embers")
local geometry = require("../geometry")
local rules = require("../rules")
local threats = require("./threats")

-- A struck foe hangs still for a moment, and then flies back.
local HANG_SECONDS, REEL_SECONDS, KNOCKBACK = 0.05, 0.2, 130
local BURST_RADIUS = 34
local ELBOW_ROOM, ELBOW_SPEED = 13, 30

export type Kind = {
	image: string,
	health: number,
	radius: number,
	embers: number,
	-- A heavy foe is not interrupted or knocked back.
	isHeavy: boolean?,
	-- Runs as a coroutine, again and again. Each yield waits a tick, and returns its length.
	behave: (Entity) -> (),
}
type Foe = { kind: Kind, think: (number) -> (), struckAt: number, knock: Vector }

local foes = {}
local living: { [Entity]: Foe } = {}

local function newMind(sprite: Entity, kind: Kind): (number) -> ()
	return coroutine.wrap(function(_: number): ()
		while true do
			sprite.IdleAnimation, sprite.attr.lunge = "move", nil
			kind.behave(sprite)
			coroutine.yield()
		end
	end)
end

function foes.spawn(kind: Kind, at: Vector, toughness: number?): Entity
	local sprite = arena.add(kind.image, "Foe", at)
	sprite.Collider, sprite.ColliderSize = "Circle", Vector2.one * kind.radius * 2
	sprite.CollisionGroup, sprite.MaxSlopeAngle = "Foe", 0
	sprite.attr.health = kind.health * (toughness or 1)
	sprite.attr.maxHealth = sprite.attr.health

	living[sprite] = { kind = kind, think = newMind(sprite, kind), struckAt = -math.huge, knock = Vector2.zero }
	return sprite
end

-- The foes that touch a circle: now, or as a player saw them.
function foes.within(centre: Vector, radius: number, seenBy: Player?): { Entity }
	local _, sprites = Physics2D.OverlapCircle(centre, radius, { AsSeenBy = seenBy })
	local found = {}
	for _, sprite in sprites do
		if living[sprite] then
			table.insert(found, sprite)
		end
	end
	return found
end

function foes.remove(sprite: Entity): ()
	living[sprite] = nil
	sprite:Destroy()
end

local function explode(at: Vector, hero: Entity): ()
	arena.show("burst", at, Vector2.xAxis * BURST_RADIUS)
	for _, other in foes.within(at, BURST_RADIUS) do
		if living[other] then
			foes.wound(other, 2 * rules.level(hero, "burst"), geometry.direction(at, other.Position), hero)
		end
	end
end

function foes.wound(sprite: Entity, damage: number, way: Vector, hero: Entity?): ()
	local foe = living[sprite]
	if not foe then
		return
	end

	sprite.attr.health -= damage
	if sprite.attr.health > 0 then
		if not foe.kind.isHeavy then
			foe.struckAt, foe.knock, foe.think = game.Time, way * KNOCKBACK, newMind(sprite, foe.kind)
			threats.cancel(sprite)
		end
		return
	end

	local at = sprite.Position
	foes.remove(sprite)
	embers.drop(at, foe.kind.embers)
	arena.show(if foe.kind.isHeavy then "fell" else "slay", at, way, hero)

	if hero then
		hero.attr.slain += 1
		if rules.level(hero, "burst") > 0 then
			explode(at, hero)
		end
	end
end

local function keepApart(sprites: { Entity }, dt: number): ()
	local places = {}
	for index, sprite in sprites do
		places[index] = sprite.Position
	end

	for index, sprite in sprites do
		for other, place in places do
			if
				other ~= index
				and (place - places[index]).Magnitude < ELBOW_ROOM
				and not living[sprite].kind.isHeavy
			then
				sprite:Move(geometry.direction(place, places[index]) * ELBOW_SPEED * dt)
				break
			end
		end
	end
end

function foes.update(dt: number): ()
	local sprites = Tags.Find("Foe")
	keepApart(sprites, dt)

	for _, sprite in sprites do
		local foe = living[sprite]
		local reeled = game.Time - foe.struckAt - HANG_SECONDS
		if reeled >= REEL_SECONDS then
			foe.think(dt)
		elseif reeled >= 0 then
			sprite:Move(foe.knock * (1 - reeled / REEL_SECONDS) * dt)
		end
	end
end

return foes
