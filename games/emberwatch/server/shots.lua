--!strict
-- Foes' orbs, which hurt heroes, and fireballs, which hurt foes.

local arena = require("./arena")
local foes = require("./foes")
local geometry = require("../geometry")
local threats = require("./threats")

local ORB_SPEED, ORB_SECONDS, ORB_RADIUS = 70, 5, 3
local FIREBALL_SPEED, FIREBALL_SECONDS, FIREBALL_RADIUS = 230, 0.7, 5

type Shot = { sprite: Entity, endsAt: number, damage: number?, hero: Entity? }

local shots = {}
local flying: { Shot } = {}

function shots.orb(at: Vector, way: Vector): ()
	local sprite = arena.add("assets/orb.aseprite", "Orb", at)
	sprite.IdleAnimation, sprite.Velocity, sprite.ZIndex = "burn", way * ORB_SPEED, 2
	sprite.Collider, sprite.CanCollide = "Circle", false
	table.insert(flying, { sprite = sprite, endsAt = game.Time + ORB_SECONDS })
end

function shots.fireball(at: Vector, way: Vector, damage: number, hero: Entity?): ()
	local sprite = arena.add("assets/ember.aseprite", "Fireball", at)
	sprite.IdleAnimation, sprite.Velocity, sprite.ZIndex = "burn", way * FIREBALL_SPEED, 2
	sprite.Rotation, sprite.Scale = math.deg(geometry.angle(way)) - 90, Vector2.new(1.2, 1.8)
	table.insert(flying, { sprite = sprite, endsAt = game.Time + FIREBALL_SECONDS, damage = damage, hero = hero })
end

local function fly(shot: Shot): ()
	local sprite, hero = shot.sprite, shot.hero
	if game.Time > shot.endsAt then
		sprite:Destroy()
	elseif shot.damage then
		local foe = foes.within(sprite.Position, FIREBALL_RADIUS)[1]
		if foe then
			foes.wound(foe, shot.damage, sprite.Velocity.Unit * 0.5, if hero and hero:IsAlive() then hero else nil)
			sprite:Destroy()
		end
	else
		threats.add(sprite, sprite.Position, ORB_RADIUS)
	end
end

function shots.update(): ()
	for index = #flying, 1, -1 do
		if flying[index].sprite:IsAlive() then
			fly(flying[index])
		else
			table.remove(flying, index)
		end
	end
end

return shots
