--!strict
-- Gems lie only on tiles that are about to drop, so each is a gamble.

local events = require("../events")
local rules = require("../rules")

local GEMS_PER_WAVE = 4
local REACH = 1.1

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

function gems.collect(character: Entity): ()
	for _, gem in Tags.Find("Gem") do
		if (gem.Position - character.Position).Magnitude < REACH then
			character.attr.score += rules.POINTS.gem
			character.attr.gems += 1
			events.Effect:Push("gem", gem.Position)
			gem:Destroy()
		end
	end
end

return gems
