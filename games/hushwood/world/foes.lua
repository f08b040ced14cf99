--!strict
-- The creatures on the map, and the blows between them and the hero.

local area = require("./area")
local audio = require("../audio")
local bestiary = require("./bestiary")
local effects = require("./effects")
local hero = require("./hero")
local pickups = require("./pickups")
local stage = require("./stage")
local ui = require("@std/ui")

local BLADE_RADIUS, HERO_RADIUS, OUT_OF_REACH = 0.8, 0.25, 0.4

local foes = {
	all = {} :: { bestiary.Creature },
	-- The share of his health that the king has left, while he fights.
	kingHealth = ui.state(nil :: number?),
}

function foes.spawn(kind: string, position: Vector, velocity: Vector): ()
	local body = stage.body(kind, position)

	table.insert(foes.all, {
		kind = kind,
		body = body,
		sprite = stage.figure(bestiary[kind].sheet, bestiary[kind].firstCell, Vector2.zero, body),
		position = position,
		velocity = velocity,
		recoil = Vector2.zero,
		health = bestiary[kind].health,
		height = 0,
		frame = 0,
		-- So that neighbours do not move in step.
		clock = math.random() * 0.7,
		phase = "rest",
	})
end

function foes.load(): ()
	foes.all = {}
	foes.kingHealth:set(nil)

	for _, den in area.dens do
		foes.spawn(den.creature, den.position, Vector2.zero)
	end
end

function foes.startDuel(position: Vector): ()
	foes.spawn("king", position, Vector2.zero)
	foes.kingHealth:set(1)
	audio.playMusic("battle")

	-- His shadow stays on the ground while he leaps.
	local shadow = { Image = "assets/glow.png", Color = "#0c0820", Size = Vector2.new(72, 28), ZIndex = -1 }
	stage.add("Sprite", foes.all[#foes.all].body, shadow)
end

function foes.isKingBeaten(): boolean
	return foes.kingHealth:get() == 0
end

local function touches(creature: bestiary.Creature, centre: Vector, radius: number): boolean
	local kind = bestiary[creature.kind]

	return kind.damage > 0
		and creature.height < OUT_OF_REACH
		and (creature.position - centre).Magnitude < kind.radius + radius
end

function foes.strike(centre: Vector, damage: number): ()
	for _, creature in foes.all do
		if touches(creature, centre, BLADE_RADIUS) then
			creature.health = math.max(creature.health - damage, 0)
			creature.sprite.Flash = 1
			Tween.TweenProperty(creature.sprite, "Flash", 0, 0.3)
			audio.play("hit")

			if creature.kind == "king" then
				foes.kingHealth:set(creature.health / bestiary.king.health)
			else
				creature.recoil = (creature.position - hero.position).Unit * 10
			end
		end
	end
end

local function act(creature: bestiary.Creature, dt: number): ()
	local kind, sprite = bestiary[creature.kind], creature.sprite

	creature.clock += dt
	kind.think(creature, hero.position - creature.position, foes.spawn)
	creature.position = stage.walk(creature.body, (creature.velocity + creature.recoil) * dt)
	creature.recoil *= math.exp(-8 * dt)

	sprite.Position = Vector2.new(0, -creature.height * stage.TILE)
	sprite.Cell = kind.firstCell + creature.frame // 1
	if creature.velocity.X ~= 0 then
		sprite.FlipX = creature.velocity.X < 0
	end

	if touches(creature, hero.position, HERO_RADIUS) then
		hero.hurt(kind.damage, creature.position)
	end
end

local function perish(creature: bestiary.Creature): ()
	creature.body:Destroy()
	effects.puff(creature.position)

	for _, loot in bestiary[creature.kind].loot do
		pickups.drop(loot, creature.position)
	end
end

function foes.update(dt: number): ()
	for index = #foes.all, 1, -1 do
		local creature = foes.all[index]

		if creature.health > 0 then
			act(creature, dt)
		else
			perish(creature)
			table.remove(foes.all, index)
		end
	end
end

return foes
