--!strict
-- Applies the settings that change how the yard is drawn.

local settings = require("./settings")
local ui = require("@std/ui")

local BLOOM = 0.45

ui.watch(settings.brightness, function(step: number): ()
	World.Exposure = 2 ^ ((step - settings.STEPS / 2) / 4)
end)

ui.watch(settings.isLavish, function(isLavish: boolean): ()
	World.Bloom = if isLavish then BLOOM else 0
	for _, light in Tags.Find("Floodlight") do
		light.Shadows = isLavish
	end
end)
