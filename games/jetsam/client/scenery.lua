--!strict
-- What lies behind the screens: the sea at sunset, and the sea from the deck. Both cover any window.

local settings = require("./settings")
local stage = require("./stage")
local ui = require("@std/ui")

local WAVE = Vector2.new(320, 64)
local WAVE_COLORS = { "#3f9fae", "#25869c", "#176b87", "#0e5070" }
local CLOUDS =
	{ { x = 0.1, y = -560, width = 250 }, { x = 0.86, y = -600, width = 200 }, { x = 0.7, y = -410, width = 150 } }

local scenery = {}

local clock = ui.state(0)

local function sway(period: number, phase: number): number
	return math.sin(clock:get() * 2 * math.pi / period + phase)
end

function scenery.advance(dt: number): ()
	if not settings.isCalm:get() then
		clock:set(clock:get() + dt)
	end
end

function scenery.seconds(): number
	return clock:get()
end

-- Heights are measured from the foot of the stage, so a tall window has more sky and more sea.
local function fromStageFoot(x: number, offsetX: number, y: number): UDim2
	return UDim2.new(x, offsetX, 0.5, stage.SIZE.Y / 2 + y)
end

local function Wave(layer: number): Entity
	return ui.Part({
		Position = fromStageFoot(0, -WAVE.X / 2 - layer * 37, -270 + layer * 48),
		Size = UDim2.new(1, WAVE.X * 2, 1, 0),
		Offset = function(): Vector
			return Vector2.new(sway(9, layer * 2) * 14 * layer, sway(4.5, layer) * 5)
		end,
		ui.ImageLabel({
			Size = UDim2.new(1, 0, 0, WAVE.Y),
			Image = "assets/wave.png",
			ScaleType = "Tile",
			ImageColor3 = WAVE_COLORS[layer],
		}),
		ui.Frame({
			Position = Vector2.new(0, WAVE.Y - 4),
			Size = UDim2.fromScale(1, 1),
			BackgroundColor3 = WAVE_COLORS[layer],
		}),
	})
end

local function Clouds(): { Entity }
	local clouds = {}
	for index, cloud in CLOUDS do
		clouds[index] = ui.ImageLabel({
			Image = "assets/cloud.png",
			ImageColor3 = "#ffe2d0",
			ImageTransparency = 0.72,
			Position = fromStageFoot(cloud.x, -cloud.width / 2, cloud.y),
			Size = Vector2.new(cloud.width, cloud.width / 3),
			Offset = function(): Vector
				return Vector2.new(sway(40, index * 2) * 40, 0)
			end,
		})
	end
	return clouds
end

function scenery.Sunset(): Entity
	return ui.Frame({
		ui.anchor("Fill"),
		BackgroundColor3 = "#25386b",
		ui.Frame({
			Position = fromStageFoot(0, 0, -720),
			Size = UDim2.new(1, 0, 0, 300),
			BackgroundColor3 = "#25386b",
			GradientColor3 = "#a85f85",
		}),
		ui.Frame({
			Position = fromStageFoot(0, 0, -420),
			Size = UDim2.new(1, 0, 0, 280),
			BackgroundColor3 = "#a85f85",
			GradientColor3 = "#ffbe7a",
		}),
		ui.Frame({
			Position = fromStageFoot(0.5, -520, -320),
			Size = Vector2.new(220, 220),
			CornerRadius = 110,
			BackgroundColor3 = "#fff0c2",
			GradientColor3 = "#ffb866",
			ShadowColor3 = "#ffd98a",
			ShadowBlur = 110,
			ShadowTransparency = 0.1,
		}),
		Clouds(),
		Wave(1),
		ui.ImageLabel({
			Image = "assets/boat.png",
			Position = fromStageFoot(0.5, 270, -420),
			Size = Vector2.new(320, 320),
			Pivot = Vector2.new(0.5, 0.9),
			Rotation = function(): number
				return sway(4.5, 1) * 3
			end,
		}),
		Wave(2),
		Wave(3),
		Wave(4),
	})
end

function scenery.Overboard(): Entity
	return ui.Frame({
		ui.anchor("Fill"),
		BackgroundColor3 = "#0e5070",
		GradientColor3 = "#1f8fa0",
		ui.ImageLabel({
			ui.anchor("Fill", -20),
			Image = "assets/ripples.png",
			ImageTransparency = 0.86,
			ScaleType = "Tile",
			Offset = function(): Vector
				return Vector2.new(sway(11, 0) * 16, sway(7, 0) * 5)
			end,
		}),
		ui.Frame({
			Position = fromStageFoot(0, 0, -136),
			Size = UDim2.fromScale(1, 1),
			Image = "assets/planks.png",
			ScaleType = "Tile",
			ShadowBlur = 30,
			ShadowOffset = Vector2.new(0, -14),
			ui.Frame({
				Position = Vector2.new(0, -12),
				Size = UDim2.new(1, 0, 0, 16),
				BackgroundColor3 = "#c98d4f",
				GradientColor3 = "#7a4a28",
				ShadowBlur = 6,
				ShadowOffset = Vector2.new(0, 3),
			}),
		}),
	})
end

return scenery
