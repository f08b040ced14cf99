--!strict
-- Moves this sofa's heroes, and shows their swings at once, without waiting for the server.

local events = require("../events")
local figures = require("./figures")
local geometry = require("../geometry")
local rules = require("../rules")
local seats = require("./seats")
local tells = require("./tells")
local view = require("./view")

local AGILITY = 22
local AUTO_AIM_RANGE = 130
-- A press that comes this little too early still counts.
local BUFFER_SECONDS = 0.15
local SHOVE_SPEED = 220

type Controls = {
	velocity: Vector,
	facing: Vector,
	swingWantedAt: number,
	dashWantedAt: number,
	swungAt: number,
	dashedAt: number,
}

local pilot = {}
local bySeat: { [number]: Controls } = {}

local function controlsOf(id: number): Controls
	local never = -math.huge
	bySeat[id] = bySeat[id]
		or {
			velocity = Vector2.zero,
			facing = Vector2.xAxis,
			swingWantedAt = never,
			dashWantedAt = never,
			swungAt = never,
			dashedAt = never,
		}
	return bySeat[id]
end

function pilot.shove(hero: Entity, way: Vector): ()
	controlsOf(hero.attr.seat).velocity = way * SHOVE_SPEED
end

-- Where the mouse or the right stick aims, if either does. Both also swing.
local function pointedAim(seat: seats.Seat, hero: Entity): Vector?
	if seat.pad then
		local stick = seat.pad:Stick("Right")
		return if stick.Magnitude > 0.5 then Vector2.new(stick.X, -stick.Y).Unit else nil
	elseif (seats.click.Down or seats.click.Pressed) and not Input.IsTouch then
		return geometry.direction(hero.Position, World2D.Camera:ToWorld(Input.Pointer))
	end
	return nil
end

local function autoAim(hero: Entity): Vector?
	local target = geometry.nearest(Tags.Find("Foe"), hero.Position, rules.reach(hero) + 12)
		or geometry.nearest(Tags.Find("Orb"), hero.Position, rules.reach(hero) + 12)
		or geometry.nearest(Tags.Find("Foe"), hero.Position, AUTO_AIM_RANGE)
	return if target then geometry.direction(hero.Position, target.DrawnPosition) else nil
end

local function swing(hero: Entity, aim: Vector): ()
	events.Swing:FireServer(hero, hero.Position, aim)
	figures.swing(hero, aim)

	local struck = rules.sweep(hero, hero.Position, aim)
	for _, sprite in struck do
		if Tags.Has(sprite, "Foe") then
			tells.predictHit(sprite, aim)
		end
	end

	if #struck > 0 then
		view.hitStop(0.04)
		view.shake(1.2, 0.1)
		seats.rumble(hero, 0.25, 0.06)
	end
end

local function steer(seat: seats.Seat, hero: Entity, dt: number): ()
	local controls, now = controlsOf(seat.id), game.Time
	local push = Vector2.new(seat.right.Value - seat.left.Value, seat.down.Value - seat.up.Value)
	local isDashing = now - controls.dashedAt < rules.DASH_SECONDS
	if push.Magnitude > 0 and not isDashing then
		controls.facing = push.Unit
	end

	if seat.dash.Pressed then
		controls.dashWantedAt = now
	end
	if now - controls.dashWantedAt < BUFFER_SECONDS and now - controls.dashedAt >= rules.DASH_COOLDOWN then
		controls.dashedAt, isDashing = now, true
		events.Dash:FireServer(hero)
		figures.dash(hero)
	end

	local goal = push / math.max(1, push.Magnitude) * rules.speed(hero)
	controls.velocity = if isDashing
		then controls.facing * rules.DASH_SPEED
		else goal:Lerp(controls.velocity, math.exp(-AGILITY * dt))
	if controls.velocity.Magnitude > 1 then
		hero:Move(controls.velocity * dt)
	end

	local pointed = pointedAim(seat, hero)
	if seat.swing.Pressed then
		controls.swingWantedAt = now
	end
	local wantsSwing = pointed or seat.swing.Down or now - controls.swingWantedAt < BUFFER_SECONDS
	if wantsSwing and now - controls.swungAt >= rules.swingSeconds(hero) then
		controls.swungAt = now
		swing(hero, pointed or autoAim(hero) or controls.facing)
	end
end

function pilot.update(dt: number): ()
	for id, seat in seats.all do
		local hero = seats.heroOf(id)
		if hero and rules.isStanding(hero) then
			steer(seat, hero, dt)
		end
	end
end

return pilot
