--!strict
-- Gems lie only on tiles that are about to drop, so each is a gamble.

local effects = require("./effects")
local rules = require("../rules")

local GEMS_PER_WAVE = 4
-- From a gem's centre to a character's side.
local REACH = 0.75

local gems = {}

function gems.scatter(tops: { Vector }): ()
	for index = 1, GEMS_PER_WAVE do
		local gem = Instance.new("Part", World)
		gem.Mesh, gem.Color, gem.CanCollide = "assets/meshes/gem.glb", "#6ff6ff", false
		gem.Position, gem.Size = tops[index] + Vector3.new(0, 0.95, 0), Vector3.new(1, 1.1, 1.1)
		Tags.Add(gem, "Gem")
	end
end

function gems.clear(): ()
	for _, gem in Tags.Find("Gem") do
		gem:Destroy()
	end
end

local function take(gem: Entity, character: Entity): ()
	character.attr.score += rules.POINTS.gem
	character.attr.gems += 1
	effects.sound("gem", gem.Position)
	effects.gemSparks(gem.Position)
	gem:Destroy()
end

function gems.collect(): ()
	for _, gem in Tags.Find("Gem") do
		local _, near = Physics.OverlapSphere(gem.Position, REACH)
		for _, other in near do
			if Tags.Has(other, "Standing") then
				take(gem, other)
				break
			end
		end
	end
end

return gems
