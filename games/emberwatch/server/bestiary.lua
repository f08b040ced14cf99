--!strict
-- The common foes.

local arena = require("./arena")
local fire = require("./fire")
local foes = require("./foes")
local geometry = require("../geometry")
local moves = require("./moves")
local shots = require("./shots")

local FIRE = arena.hearth.Position

local function biteFire(foe: Entity, fuel: number): ()
	moves.pose(foe, "windup", 0.6)
	fire.bite(fuel)
	moves.pose(foe, "strike", 0.2)
	moves.pose(foe, "move", 0.5)
end

-- Makes for the fire, and snaps at whoever is in the way.
local function gloom(foe: Entity): ()
	while not moves.isAtFire(foe) do
		local prey = moves.prey(foe, 22)
		if prey then
			moves.lunge(foe, prey, 0.45, 110, 0.18)
			moves.pose(foe, "move", 0.4)
		end
		moves.step(foe, FIRE, 31)
	end
	biteFire(foe, 4)
end

-- Hunts heroes, and pounces from beyond their reach.
local function hound(foe: Entity): ()
	while true do
		local prey = moves.prey(foe, math.huge)
		if prey and (prey - foe.Position).Magnitude < 66 then
			moves.lunge(foe, prey, 0.55, 230, 0.38)
			moves.pose(foe, "move", 0.7)
		end
		moves.step(foe, prey or FIRE, 62)
	end
end

-- Circles the fire at a distance, and spits.
local function wisp(foe: Entity): ()
	for _ = 1, math.random(130, 190) do
		local ahead = geometry.fromAngle(geometry.angle(foe.Position - FIRE) + 0.3)
		moves.step(foe, FIRE + ahead * Vector2.new(125, 85), 36)
	end

	moves.pose(foe, "windup", 0.5)
	local way = geometry.direction(foe.Position, moves.prey(foe, math.huge) or FIRE)
	for _, turn in { -0.3, 0, 0.3 } do
		shots.orb(foe.Position, geometry.fromAngle(geometry.angle(way) + turn))
	end
	arena.show("spit", foe.Position)
end

-- Plods to the fire, and pounds the ground.
local function brute(foe: Entity): ()
	repeat
		moves.step(foe, FIRE, 23)
	until moves.isAtFire(foe) or moves.prey(foe, 32)

	moves.slam(foe, 0.8, 44)
	if moves.isAtFire(foe) then
		fire.bite(10)
	end
	moves.pose(foe, "strike", 0.6)

	foe.IdleAnimation = "move"
	for _ = 1, 50 do
		moves.step(foe, FIRE, if moves.isAtFire(foe) then 0 else 23)
	end
end

local bestiary: { [string]: foes.Kind } = {
	gloom = { image = "assets/gloom.aseprite", health = 4, radius = 6, embers = 1, behave = gloom },
	hound = { image = "assets/hound.aseprite", health = 6, radius = 6, embers = 1, behave = hound },
	wisp = { image = "assets/wisp.aseprite", health = 4, radius = 6, embers = 2, behave = wisp },
	brute = { image = "assets/brute.aseprite", health = 26, radius = 11, embers = 5, isHeavy = true, behave = brute },
}

return bestiary
