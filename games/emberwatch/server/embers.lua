--!strict
-- What foes drop. Heroes gather embers, and carry them to the fire.

local arena = require("./arena")
local fire = require("./fire")
local geometry = require("../geometry")
local heroes = require("./heroes")
local rules = require("../rules")

local FUEL = 2.5
local EMBERS_FOR_A_HEART = 10
local FEED_SECONDS = 0.09
local PULL_RADIUS, PULL_SPEED, GRAB_RADIUS = 30, 190, 9
local DRAG = 5

local embers = {}
local nextFeed = 0

function embers.drop(at: Vector, count: number): ()
	for _ = 1, count do
		local ember = arena.add("assets/ember.aseprite", "Ember", at)
		ember.IdleAnimation = "burn"
		ember.Velocity = geometry.fromAngle(math.random() * 2 * math.pi) * math.random(40, 100)
	end
end

local function feed(hero: heroes.Hero): ()
	local sprite, attr = hero.sprite, hero.sprite.attr
	local isNear = (sprite.Position - arena.hearth.Position).Magnitude < rules.HEARTH_RADIUS
	if attr.embers == 0 or not isNear or not rules.isStanding(sprite) then
		return
	end

	attr.embers -= 1
	attr.fed += 1
	fire.add(FUEL)
	arena.show("feed", sprite.Position, nil, sprite)
	if attr.fed % EMBERS_FOR_A_HEART == 0 then
		heroes.heal(hero, 1)
	end
end

local function drift(ember: Entity, standing: { Entity }, pullsFromAnywhere: boolean, dt: number): ()
	local hero = geometry.nearest(standing, ember.Position, math.huge)
	if hero then
		local distance = (hero.Position - ember.Position).Magnitude
		if distance < GRAB_RADIUS then
			hero.attr.embers += 1
			arena.show("pickup", ember.Position, nil, hero)
			ember:Destroy()
			return
		elseif pullsFromAnywhere or distance < PULL_RADIUS * (1 + rules.level(hero, "fleet")) then
			ember.Velocity = geometry.direction(ember.Position, hero.Position) * PULL_SPEED
			return
		end
	end
	ember.Velocity = if ember.Velocity.Magnitude > 4 then ember.Velocity * math.exp(-DRAG * dt) else Vector2.zero
end

function embers.update(dt: number): ()
	local standing = heroes.standing()
	for _, ember in Tags.Find("Ember") do
		drift(ember, standing, arena.status.phase == "gifts", dt)
	end

	if game.Time >= nextFeed then
		nextFeed = game.Time + FEED_SECONDS
		for _, hero in heroes.all do
			feed(hero)
		end
	end
end

return embers
