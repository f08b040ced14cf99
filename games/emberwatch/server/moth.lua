--!strict
-- The boss, who comes in the last hour. At half health she dives more, and scatters more.

local arena = require("./arena")
local bestiary = require("./bestiary")
local embers = require("./embers")
local fire = require("./fire")
local foes = require("./foes")
local geometry = require("../geometry")
local heroes = require("./heroes")
local moves = require("./moves")
local shots = require("./shots")

local FIRE = arena.hearth.Position

local function flyTo(moth: Entity, place: Vector): ()
	moth.IdleAnimation = "move"
	while (moth.Position - place).Magnitude > 4 do
		moves.step(moth, place, 100)
	end
end

local function scatter(moth: Entity, rings: number): ()
	for ring = 1, rings do
		moves.pose(moth, "windup", 0.65)
		for index = 1, 14 do
			shots.orb(moth.Position, geometry.fromAngle((index + ring / 2) / 14 * 2 * math.pi))
		end
		arena.show("spit", moth.Position)
	end
end

local function behave(moth: Entity): ()
	local fury = if moth.attr.health < moth.attr.maxHealth / 2 then 1 else 0
	moth.CollisionGroup, moth.ZIndex = "Flier", 1

	flyTo(moth, FIRE + geometry.fromAngle(math.random() * 2 * math.pi) * Vector2.new(130, 65))
	scatter(moth, 2 + fury)

	for _ = 1, 2 + fury do
		moves.lunge(moth, moves.prey(moth, math.huge) or FIRE, 0.75 - 0.15 * fury, 270, 0.5)
		moves.pose(moth, "move", 0.45)
	end

	local gates = Tags.Find("Gate")
	for _ = 1, (2 + fury) * (1 + #heroes.all) do
		foes.spawn(bestiary.gloom, gates[math.random(#gates)].Position)
	end

	-- She beats at the fire, which knocks embers out of it and leaves her open.
	flyTo(moth, FIRE - Vector2.new(0, 26))
	moves.slam(moth, 1.1, 64)
	fire.bite(16)
	embers.drop(FIRE, 4)
	moves.pose(moth, "strike", 1.8)
end

for _, group in { "Default", "Terrain", "Foe", "Hero" } do
	Physics.SetCollisionRule("Flier", group, false)
end

local moth: foes.Kind =
	{ image = "assets/moth.aseprite", health = 320, radius = 16, embers = 0, isHeavy = true, behave = behave }

return moth
