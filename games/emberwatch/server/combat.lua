--!strict
-- Heroes' attacks. A client only asks: whose hero it is, how often, and from where are all checked here.

local arena = require("./arena")
local foes = require("./foes")
local geometry = require("../geometry")
local heroes = require("./heroes")
local rules = require("../rules")
local shots = require("./shots")

-- A lost packet bunches the rows behind it, so a cooldown may be made up for by this long.
local BUNCHING = 0.3
-- Motion travels apart from rows, so a swing may start this far from where the server has the hero.
local ORIGIN_SLACK = 56
local DASH_GRACE = 0.12
local COMET_RADIUS = 14
local SENTRY_RANGE, SENTRY_SECONDS = 120, 1.3

local combat = {}
local sentryCharge = 0

local function standingHero(player: Player, sprite: Entity?): heroes.Hero?
	for _, hero in heroes.all do
		if hero.sprite == sprite and hero.player == player and rules.isStanding(hero.sprite) then
			return hero
		end
	end
	return nil
end

local function takeTurn(hero: heroes.Hero, move: string, cooldown: number): boolean
	local readyAt = hero.readyAt[move] or -math.huge
	if game.Time < readyAt then
		return false
	end
	hero.readyAt[move] = math.max(readyAt, game.Time - BUNCHING) + cooldown
	return true
end

function combat.swing(player: Player, sprite: Entity, origin: Vector, aim: Vector): ()
	local hero = standingHero(player, sprite)
	origin, aim = Vector2.new(origin.X, origin.Y), Vector2.new(aim.X, aim.Y)

	-- These are written so that NaN fails them.
	local isSound = hero and (origin - sprite.Position).Magnitude < ORIGIN_SLACK and math.abs(aim.Magnitude - 1) < 0.01
	if not (hero and isSound and takeTurn(hero, "swing", rules.swingSeconds(sprite))) then
		return
	end
	arena.show("swing", origin, aim, sprite)

	for _, struck in rules.sweep(sprite, origin, aim, player) do
		if not struck:IsAlive() then
			continue
		elseif Tags.Has(struck, "Orb") then
			shots.fireball(struck.Position, aim, rules.damage(sprite), sprite)
			struck:Destroy()
		else
			foes.wound(struck, rules.damage(sprite), aim, sprite)
		end
	end

	local flares = rules.level(sprite, "flare")
	for index = 1, flares do
		local way = geometry.fromAngle(geometry.angle(aim) + (index - (flares + 1) / 2) * 0.25)
		shots.fireball(origin + way * 16, way, 1, sprite)
	end
end

function combat.dash(player: Player, sprite: Entity): ()
	local hero = standingHero(player, sprite)
	if hero and takeTurn(hero, "dash", rules.DASH_COOLDOWN) then
		hero.dashUntil, hero.burnt = game.Time + rules.DASH_SECONDS + DASH_GRACE, {}
		hero.safeUntil = math.max(hero.safeUntil, hero.dashUntil)
		arena.show("dash", sprite.Position, nil, sprite)
	end
end

local function burnAlongDash(hero: heroes.Hero): ()
	local sprite = hero.sprite
	local level = rules.level(sprite, "comet")
	if level == 0 or game.Time > hero.dashUntil then
		return
	end

	for _, foe in foes.within(sprite.Position, COMET_RADIUS, hero.player) do
		if foe:IsAlive() and not hero.burnt[foe] then
			hero.burnt[foe] = true
			foes.wound(foe, 5 * level, geometry.direction(sprite.Position, foe.Position), sprite)
		end
	end
end

function combat.update(dt: number): ()
	for _, hero in heroes.all do
		burnAlongDash(hero)
		sentryCharge += dt * rules.level(hero.sprite, "sentry")
	end

	if sentryCharge >= SENTRY_SECONDS then
		sentryCharge = 0
		local from = arena.hearth.Position
		local foe = geometry.nearest(Tags.Find("Foe"), from, SENTRY_RANGE)
		if foe then
			shots.fireball(from, geometry.direction(from, foe.Position), 3)
		end
	end
end

return combat
