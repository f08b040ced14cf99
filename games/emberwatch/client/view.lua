--!strict
-- The camera, which holds the whole glade so that a sofa shares it, with its light, shakes and hit-stop.

local model = require("./model")
local rules = require("../rules")
local settings = require("./settings")

local SIZE = Vector2.new(480, 270)
-- The HUD is along the top, so the glade sits a little low. The title leaves the left to its menu.
local PLAY_OFFSET, TITLE_OFFSET, TITLE_ZOOM = Vector2.new(0, -5), Vector2.new(-56, -4), 1.5
local HERO_LIGHT = 58
-- Hit-stops that ran together would feel like lag.
local STOP_GAP = 0.15

local camera = World2D.Camera
camera.DesignSize, camera.Shader = SIZE, "shaders/night.wgsl"
World2D.ResampleMode = "Pixelated"

local view = { SIZE = SIZE, CENTRE = model.hearth.Position + PLAY_OFFSET }
local stopUntil, hurt, dawn, closeness = -math.huge, 0, 0, 1
local warmth: number = model.fuel:get() / rules.MAX_FUEL

function view.shake(pixels: number, seconds: number): ()
	if settings.shakes:get() then
		camera:Shake(pixels, seconds)
	end
end

-- Freezes this client's heroes and effects. The server holds a struck foe still to match.
function view.hitStop(seconds: number): ()
	if game.RealTime > stopUntil + STOP_GAP then
		stopUntil = game.RealTime + seconds
	end
end

function view.redden(): ()
	hurt = 0.8
end

local function approach(value: number, goal: number, rate: number, dt: number): number
	return if math.abs(goal - value) < 0.001 then goal else goal + (value - goal) * math.exp(-rate * dt)
end

local function light(dt: number): ()
	local attr, hearth = camera.attr, model.hearth
	attr.corner = camera:ToWorld(Vector2.zero)
	attr.extent = camera:ToWorld(screen.AbsoluteSize) - attr.corner

	warmth = approach(warmth, model.fuel:get() / rules.MAX_FUEL, 5, dt)
	local size = math.min(1, warmth * 20) * (0.4 + warmth * 0.85)
	local flicker = (1 - closeness) * (math.sin(game.RealTime * 9) + math.sin(game.RealTime * 5.3))
	attr.fire = Vector3.new(hearth.Position.X, hearth.Position.Y, size * (175 - 45 * closeness + flicker * 1.5))

	local flame, sparks = hearth:WaitForChild("Flame"), hearth:WaitForChild("Sparks")
	flame.Scale, sparks.Rate = size, 12 * warmth

	for index = 1, rules.MAX_HEROES do
		local hero = model.heroes:get()[index]
		local at = if hero then hero.DrawnPosition else Vector2.zero
		attr[`light{index}`] = Vector3.new(at.X, at.Y, if hero then HERO_LIGHT else 0)
	end

	dawn = approach(dawn, if model.phase:get() == "dawn" then 1 else 0, 1.2, dt)
	hurt = approach(hurt, 0, 4, dt)
	attr.dawn, attr.hurt = dawn, hurt
end

function view.update(realDt: number): ()
	game.TimeScale = if game.RealTime < stopUntil then 0 else 1

	closeness = approach(closeness, if model.isPlaying:get() then 0 else 1, 7, realDt)
	camera.Position = model.hearth.Position + PLAY_OFFSET:Lerp(TITLE_OFFSET, closeness)
	camera.Zoom = 1 + (TITLE_ZOOM - 1) * closeness
	light(realDt)
end

return view
