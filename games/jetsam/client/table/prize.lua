--!strict
-- The pearl that rises from the whirlpool when a round is won, and goes to the winner.

local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local stage = require("../stage")
local ui = require("@std/ui")

local SIZE = 84
local SHOWN_SECONDS, FLIGHT_SECONDS = 1.4, 0.6

return function(): Entity
	local seen = model.table:get()
	local home = stage.placeOf(model.round:get().winner :: number, seen.mySeat, #seen.seats)
	local pearl = ui.Frame({
		stage.at(stage.PILE),
		Name = "Prize",
		Size = Vector2.new(SIZE, SIZE),
		CornerRadius = SIZE / 2,
		BackgroundColor3 = look.CREAM,
		Image = "assets/pearl.png",
		ShadowColor3 = look.GOLD,
		ShadowBlur = 48,
		ShadowTransparency = 0,
		Scale = 0.1,
	})

	Tween.TweenProperty(pearl, "Scale", 1, 0.5):SetTrans("Back"):SetEase("Out"):SetDelay(0.2)
	parts.glide(pearl, "Offset", home - stage.PILE, FLIGHT_SECONDS):SetDelay(SHOWN_SECONDS)
	Tween.TweenProperty(pearl, "Opacity", 0, FLIGHT_SECONDS / 2):SetDelay(SHOWN_SECONDS + FLIGHT_SECONDS / 2)
	return pearl
end
