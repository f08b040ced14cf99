--!strict
-- Each kind of creature: its looks, its strength and how it moves.

local audio = require("../audio")
local sheets = require("./sheets")
local stage = require("./stage")

export type Creature = {
	kind: string,
	body: Entity,
	sprite: Entity,
	position: Vector,
	velocity: Vector,
	recoil: Vector,
	health: number,
	height: number, -- Above the ground, where it neither strikes nor can be struck.
	frame: number,
	clock: number,
	phase: string,
}
export type Spawn = (kind: string, position: Vector, velocity: Vector) -> ()
export type Kind = {
	sheet: sheets.Sheet,
	firstCell: number,
	health: number,
	radius: number,
	damage: number,
	loot: { string },
	think: (creature: Creature, toHero: Vector, spawn: Spawn) -> (),
}

local SIGHT = 5.5
local KING_HEALTH, LEAP_SECONDS, LEAP_RANGE, BUBBLES = 28, 0.8, 6, 8

local function heading(turns: number): Vector
	return Vector2.new(math.cos(turns * 2 * math.pi), math.sin(turns * 2 * math.pi))
end

local function enter(creature: Creature, phase: string, velocity: Vector): ()
	creature.phase, creature.clock, creature.velocity = phase, 0, velocity
end

local function peck(hen: Creature, toHero: Vector): ()
	if toHero.Magnitude < 1.2 and hen.phase == "rest" then
		enter(hen, "walk", -toHero.Unit * 3.5)
	elseif hen.phase == "rest" and hen.clock > 2 then
		enter(hen, "walk", heading(math.random()))
	elseif hen.phase == "walk" and hen.clock > 0.7 then
		enter(hen, "rest", Vector2.zero)
	end

	hen.frame = if hen.phase == "walk" then hen.clock * 8 % 2 else hen.clock * 2 // 1 % 2 * 2
end

local function hop(slime: Creature, toHero: Vector): ()
	if slime.phase == "rest" and slime.clock > 0.8 then
		enter(slime, "hop", if toHero.Magnitude < SIGHT then toHero.Unit * 3.6 else heading(math.random()))
	elseif slime.phase == "hop" and slime.clock > 0.45 then
		enter(slime, "rest", Vector2.zero)
	end

	slime.frame = if slime.phase == "hop" then 3 elseif slime.clock > 0.5 then 1 else 0
end

local function flit(bat: Creature, toHero: Vector): ()
	local pursuit = if toHero.Magnitude < SIGHT then toHero.Unit * 2.3 else Vector2.zero

	bat.velocity, bat.frame = pursuit + heading(bat.clock * 0.7) * 1.8, bat.clock * 10 % 4
end

local function drift(bubble: Creature): ()
	if bubble.clock > 2 then
		bubble.health = 0
	end
end

local function land(king: Creature, spawn: Spawn): ()
	enter(king, "rest", Vector2.zero)
	audio.play("thud")
	stage.shake(3)

	local count = if king.health <= KING_HEALTH / 2 then BUBBLES else BUBBLES / 2
	for index = 1, count do
		local way = heading(index / count + 1 / 8)
		spawn("bubble", king.position + way * 0.6, way * 3.2)
	end
end

-- He crouches before each leap, and aims where the hero is then: the way to dodge is to keep moving.
local function leap(king: Creature, toHero: Vector, spawn: Spawn): ()
	if king.phase == "rest" and king.clock > 1.3 then
		enter(king, "crouch", Vector2.zero)
		audio.play("croak")
	elseif king.phase == "crouch" and king.clock > 0.55 then
		enter(king, "leap", toHero.Unit * math.min(toHero.Magnitude, LEAP_RANGE) / LEAP_SECONDS)
	elseif king.phase == "leap" and king.clock > LEAP_SECONDS then
		land(king, spawn)
	end

	king.height = if king.phase == "leap" then 2.5 * math.sin(king.clock / LEAP_SECONDS * math.pi) else 0
	king.frame = if king.phase == "leap" then 3 elseif king.phase == "crouch" then 2 else king.clock * 3 % 2
end

local bestiary: { [string]: Kind } = {
	hen = { sheet = sheets.creatures, firstCell = 8, health = 1, radius = 0, damage = 0, loot = {}, think = peck },
	slime = {
		sheet = sheets.creatures,
		firstCell = 0,
		health = 3,
		radius = 0.35,
		damage = 1,
		loot = { "coin", "jelly" },
		think = hop,
	},
	bat = {
		sheet = sheets.creatures,
		firstCell = 4,
		health = 2,
		radius = 0.3,
		damage = 1,
		loot = { "coin", "heart" },
		think = flit,
	},
	bubble = {
		sheet = sheets.items,
		firstCell = sheets.BUBBLE,
		health = 1,
		radius = 0.15,
		damage = 1,
		loot = {},
		think = drift,
	},
	king = {
		sheet = sheets.toad,
		firstCell = 0,
		health = KING_HEALTH,
		radius = 0.8,
		damage = 2,
		loot = {},
		think = leap,
	},
}

return bestiary
