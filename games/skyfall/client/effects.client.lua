--!strict
-- Sparks, gusts, confetti and the spin of gems.

local events = require("../events")
local look = require("./look")
local model = require("./model")
local places = require("../places")
local rules = require("../rules")
local ui = require("@std/ui")

local CONFETTI_INTERVAL = 0.05

local nextConfettiAt = 0

local function Fleeting(seconds: number, goals: { [string]: any }, properties: Props): ()
	local part = ui.Part({ Parent = World, CanCollide = false, properties })
	for property, goal in goals do
		Tween.TweenProperty(part, property, goal, seconds):SetTrans("Sine"):SetEase("Out")
	end
	task.delay(seconds, part.Destroy, part)
end

local function burst(position: Vector, color: string): ()
	for index = 1, 8 do
		local angle = index * math.pi / 4
		local goal = position + Vector3.new(math.cos(angle), 0.5 + index % 2 * 0.7, math.sin(angle)) * 1.4
		Fleeting(0.6, { Position = goal, Size = Vector3.one * 0.04 }, {
			Mesh = "assets/meshes/gem.glb",
			Position = position,
			Size = Vector3.one * 0.4,
			Color = color,
		})
	end
end

local function blow(position: Vector): ()
	Fleeting(0.45, { Size = Vector3.new(5.2, 0.2, 5.2), Transparency = 1 }, {
		Mesh = "assets/meshes/ring.glb",
		Position = position,
		Size = Vector3.new(1, 0.2, 1),
	})
end

local function dropConfetti(): ()
	local from = places.GALLERY + Vector3.new(math.random() * 11 - 5.5, 8, math.random() * 5 - 2)
	local spin = Vector3.new(math.random(720), math.random(720), 0)
	Fleeting(4, { Position = from - Vector3.new(0, 8.1, 0), Orientation = spin }, {
		Position = from,
		Size = Vector3.new(0.2, 0.06, 0.14),
		Color = rules.COLORS[math.random(#rules.COLORS)].tint,
	})
end

events.Effect.Received:Connect(function(kind: string, position: Vector): ()
	if kind == "gem" then
		burst(position, look.ICE)
	elseif kind == "win" then
		burst(position, look.GOLD)
	elseif kind == "gust" then
		blow(position)
	end
end)

function Update(): ()
	for _, gem in Tags.Find("Gem") do
		gem.Orientation = Vector3.new(0, game.Time * 120 % 360, 0)
	end

	if model.stage:get() == "podium" and game.Time >= nextConfettiAt then
		nextConfettiAt = game.Time + CONFETTI_INTERVAL
		dropConfetti()
	end
end
