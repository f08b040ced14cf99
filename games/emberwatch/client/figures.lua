--!strict
-- How heroes look. It is worked out from how they are drawn, so that nobody's animation is sent.

local audio = require("./audio")
local geometry = require("../geometry")
local look = require("./look")
local model = require("./model")
local rules = require("../rules")

-- The radius of the arc in assets/slash.aseprite.
local SLASH_RADIUS, SLASH_SECONDS = 31, 0.16
local BLINK_SECONDS = 1.1
local MOST_EMBERS_SHOWN = 10

type Figure = { place: Vector, aim: Vector, side: number, swungAt: number, dashedAt: number, hurtAt: number }

local figures = {}
local all: { [Entity]: Figure } = {}

local function figureOf(hero: Entity): Figure
	if not all[hero] then
		local never = -math.huge
		all[hero] = {
			place = hero.DrawnPosition,
			aim = Vector2.xAxis,
			side = -1,
			swungAt = never,
			dashedAt = never,
			hurtAt = never,
		}
	end
	return all[hero]
end

function figures.swing(hero: Entity, aim: Vector): ()
	local figure, slash = figureOf(hero), hero:WaitForChild("Slash")
	figure.aim, figure.side, figure.swungAt = aim, -figure.side, game.Time

	slash.Rotation, slash.FlipY = math.deg(geometry.angle(aim)), figure.side < 0
	slash.Scale = rules.reach(hero) / SLASH_RADIUS
	slash:StopAnimation()
	slash:PlayAnimation("swing")
	audio.play("swing")
end

function figures.dash(hero: Entity): ()
	figureOf(hero).dashedAt = game.Time
	audio.play("dash")
end

function figures.hurt(hero: Entity): ()
	figureOf(hero).hurtAt = game.Time
end

local function drawEmbers(hero: Entity, at: Vector): ()
	local count = math.min(hero.attr.embers, MOST_EMBERS_SHOWN)
	for index = 1, count do
		local place = at + geometry.fromAngle(game.Time * 3 + index / count * 2 * math.pi) * Vector2.new(13, 8)
		Draw.Sprite("assets/ember.aseprite", place.X, place.Y, (game.Time * 10 + index) // 1 % 6, 0, 0.6)
	end
end

local function drawProgress(hero: Entity, at: Vector): ()
	if hero.attr.progress > 0 then
		Draw.Rect(at.X - 11, at.Y - 18, 22, 5, look.INK)
		Draw.Rect(at.X - 10, at.Y - 17, 20 * math.min(1, hero.attr.progress), 3, look.CLOAKS[hero.attr.slot])
	end
end

local function pose(hero: Entity, figure: Figure, dt: number): ()
	local at, isStanding = hero.DrawnPosition, rules.isStanding(hero)
	local moved, sinceSwing, sinceHurt = at - figure.place, game.Time - figure.swungAt, game.Time - figure.hurtAt
	local isRunning = moved.Magnitude > 10 * dt
	figure.place = at
	if isRunning and sinceSwing > 0.45 then
		figure.aim = moved.Unit
	end

	hero.IdleAnimation = if not isStanding then "down" elseif isRunning then "run" else "idle"
	if math.abs(figure.aim.X) > 0.2 then
		hero.FlipX = figure.aim.X < 0
	end

	-- The boss flies over everything else, and would hide the heroes who fight her.
	hero.ZIndex = if model.bossHealth:get() > 0 then 2 else 0

	local isDashing = game.Time - figure.dashedAt < rules.DASH_SECONDS
	local isBlinking = isStanding and sinceHurt < BLINK_SECONDS and sinceHurt % 0.2 < 0.1
	hero.Flash = if isDashing or isBlinking then 0.9 else 0

	local brand, slash, trail = hero:WaitForChild("Brand"), hero:WaitForChild("Slash"), hero:WaitForChild("Trail")
	local swept = math.min(1, sinceSwing / 0.08) * 2 - 1
	brand.Rotation = math.deg(geometry.angle(figure.aim)) + figure.side * swept * 75
	brand.Visible, brand.ZIndex = isStanding, if math.sin(math.rad(brand.Rotation)) < 0 then -1 else 0
	slash.Visible = sinceSwing < SLASH_SECONDS
	trail.Rate = if isDashing then 160 else 0
	trail.Color = if rules.level(hero, "comet") > 0 then "#ff8c2e" else look.CLOAKS[hero.attr.slot]
end

function figures.update(dt: number): ()
	for hero in all do
		if not hero:IsAlive() then
			all[hero] = nil
		end
	end

	for _, hero in model.heroes:get() do
		if dt > 0 then
			pose(hero, figureOf(hero), dt)
		end
		drawEmbers(hero, hero.DrawnPosition)
		drawProgress(hero, hero.DrawnPosition)
	end
end

return figures
