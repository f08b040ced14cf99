--!strict
-- The dusk that lasts until the bell rings, the dark of the cave, and what shines in them.

local grid = require("./grid")
local progress = require("../rules/progress")
local stage = require("./stage")
local ui = require("@std/ui")

local FIREFLIES = 36
local CENTRE = Vector2.new(0.5, 0.5)

local lighting = {}
local darkness: Entity? = nil

function lighting.glow(position: Vector, color: string, tiles: number): Entity
	return ui.ImageLabel({
		Parent = stage.layers.lights,
		Image = "assets/glow.png",
		ImageColor3 = color,
		ImageTransparency = 0.45,
		AnchorPoint = CENTRE,
		Size = Vector2.one * tiles * stage.TILE,
		Offset = position * stage.TILE,
	})
end

local function addFirefly(index: number): ()
	-- Steps of an irrational length spread them evenly, and in no rows.
	local home = Vector2.new(index * 0.7548777 % 1 * grid.width, index * 0.5698403 % 1 * grid.height)
	local firefly = lighting.glow(home, "#f4ff9c", 0.6)
	local goal, seconds = firefly.Offset + Vector2.new(index % 3 * 40 - 40, -50), 3 + index % 5 * 0.7

	ui.Frame({ ui.anchor("Center"), Parent = firefly, Size = Vector2.one * stage.TEXEL, BackgroundColor3 = "#fcffd0" })
	-- Tweens, since this many keyframe tracks would cost more than the rest of the frame's scripts.
	Tween.TweenProperty(firefly, "Offset", goal, seconds):SetLoops(0)
	Tween.TweenProperty(firefly, "Opacity", 0, seconds):SetTrans("Cubic"):SetEase("In"):SetLoops(0)
	firefly.Scale = 0
	Tween.TweenProperty(firefly, "Scale", 1, seconds):SetTrans("Expo"):SetEase("Out"):SetLoops(0)
end

function lighting.load(isUnderground: boolean): ()
	darkness = nil

	if isUnderground then
		darkness = ui.ImageLabel({
			Parent = stage.layers.veil,
			Image = "assets/darkness.png",
			ImageTransparency = 0.15,
			AnchorPoint = CENTRE,
			-- It covers the map from any corner.
			Size = Vector2.one * grid.width * 2 * stage.TILE,
		})
	elseif progress.has("bellRung") then
		stage.layers.lights.Opacity = 0
	else
		ui.Frame({
			ui.anchor("Fill"),
			Parent = stage.layers.veil,
			BackgroundColor3 = "#2c1c78",
			BackgroundTransparency = 0.7,
		})
		for index = 1, FIREFLIES do
			addFirefly(index)
		end
	end
end

function lighting.carryLantern(position: Vector): ()
	if darkness then
		stage.move(darkness, position)
	end
end

function lighting.dawn(seconds: number): ()
	Tween.TweenProperty(stage.layers.veil, "Opacity", 0, seconds)
	Tween.TweenProperty(stage.layers.lights, "Opacity", 0, seconds)
end

return lighting
