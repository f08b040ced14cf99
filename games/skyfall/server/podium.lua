--!strict

local islands = require("./islands")
local places = require("../places")
local wardrobe = require("./wardrobe")

local STEPS = {
	{ x = 0, height = 1.5, color = "#ffd23f" },
	{ x = -1.8, height = 1.1, color = "#dfe6f5" },
	{ x = 1.8, height = 0.8, color = "#f0a06a" },
}

local podium = {}

function podium.build(): ()
	for _, step in STEPS do
		local block = Instance.new("Part", World)
		block.Position = places.GALLERY + Vector3.new(step.x, step.height / 2, 0)
		block.Size, block.Color = Vector3.new(1.8, step.height, 1.8), step.color
		Tags.Add(block, "PodiumStep")
	end
end

function podium.present(ranked: { Entity }): ()
	for place, character in ranked do
		local step = STEPS[place]
		character.Anchored, character.attr.isOut = true, false
		if step then
			islands.stand(character, places.GALLERY + Vector3.new(step.x, step.height, 0))
		else
			local side = if place % 2 == 0 then -1 else 1
			islands.stand(character, places.GALLERY + Vector3.new(side * (2.1 + place // 2 * 0.7), 0, 2 - place // 2))
		end
	end
	wardrobe.crown(ranked[1])
end

return podium
