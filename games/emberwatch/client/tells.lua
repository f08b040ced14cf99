--!strict
-- What a player reads from a foe: a flash when it is hit, and a warning of where it will strike.

local audio = require("./audio")
local geometry = require("../geometry")
local model = require("./model")
local particles = require("./particles")

local FLASH_SECONDS = 0.12
-- A hit that was shown at once is not shown again when the server confirms it within this long.
local CONFIRM_SECONDS = 0.35
local DANGER = "#ff3860"

type Tell = { health: number, flashedAt: number, expectsUntil: number, warning: Entity? }

local tells = {}
local all: { [Entity]: Tell } = {}

local function tellOf(foe: Entity): Tell
	all[foe] = all[foe] or { health = foe.attr.health, flashedAt = -math.huge, expectsUntil = 0 }
	return all[foe]
end

local function flash(foe: Entity, way: Vector?): ()
	tellOf(foe).flashedAt = game.RealTime
	particles.burst("sparks", 7, foe.DrawnPosition, way)
	audio.play("hit")
end

function tells.predictHit(foe: Entity, way: Vector): ()
	flash(foe, way)
	tellOf(foe).expectsUntil = game.RealTime + CONFIRM_SECONDS
end

local function newWarning(foe: Entity): Entity
	local warning = Instance.new("Sprite", model.map)
	warning.Color, warning.ZIndex = DANGER, -1

	local lunge: Vector? = foe.attr.lunge
	if lunge then
		warning.Size, warning.AnchorPoint = Vector2.new(lunge.Magnitude, foe.ColliderSize.X), Vector2.new(0, 0.5)
		warning.Image, warning.Rotation = "assets/lane.png", math.deg(geometry.angle(lunge))
	else
		warning.Image, warning.Size = "assets/ring.png", Vector2.one * foe.attr.slam * 2
	end
	audio.play("warn", 8 / foe.ColliderSize.X + 0.6)
	return warning
end

local function show(foe: Entity, tell: Tell): ()
	if foe.attr.health < tell.health then
		if game.RealTime > tell.expectsUntil then
			flash(foe)
		end
		tell.health, tell.expectsUntil = foe.attr.health, 0
	end
	foe.Flash = math.clamp(1.6 * (1 - (game.RealTime - tell.flashedAt) / FLASH_SECONDS), 0, 1)

	if foe.IdleAnimation == "windup" and (foe.attr.lunge or foe.attr.slam) then
		local warning = tell.warning or newWarning(foe)
		tell.warning, warning.Position = warning, foe.DrawnPosition
	elseif tell.warning then
		tell.warning:Destroy()
		tell.warning = nil
	end
end

function tells.update(): ()
	for foe, tell in all do
		if not foe:IsAlive() then
			all[foe] = nil
			if tell.warning then
				tell.warning:Destroy()
			end
		end
	end

	for _, foe in Tags.Find("Foe") do
		show(foe, tellOf(foe))
	end
end

return tells
