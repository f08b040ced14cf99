--!strict
-- The steps that foes' behaviours are made of. Each runs in the foe's coroutine, and returns when it is done.

local arena = require("./arena")
local geometry = require("../geometry")
local heroes = require("./heroes")
local threats = require("./threats")

local moves = {}

local function face(foe: Entity, way: Vector): ()
	if math.abs(way.X) > 0.2 then
		foe.FlipX = way.X < 0
	end
end

-- Takes one tick's step. A foe that a rock stops goes round it.
function moves.step(foe: Entity, toward: Vector, speed: number): ()
	local dt: number = coroutine.yield()
	local length = speed * dt
	local way = geometry.direction(foe.Position, toward)
	face(foe, way)

	local went = foe:Move(way * length)
	if went.Magnitude < length / 2 then
		local aside = Vector2.new(-way.Y, way.X)
		foe:Move(aside * (if aside:Dot(went) < 0 then -length else length))
	end
end

function moves.pose(foe: Entity, tag: string, seconds: number): ()
	foe.IdleAnimation = tag
	while seconds > 0 do
		seconds -= coroutine.yield()
	end
end

function moves.prey(foe: Entity, within: number): Vector?
	local hero = geometry.nearest(heroes.standing(), foe.Position, within)
	return if hero then hero.Position else nil
end

function moves.isAtFire(foe: Entity): boolean
	return (foe.Position - arena.hearth.Position).Magnitude < 16 + foe.ColliderSize.X / 2
end

-- Winds up, and then rushes in a straight line, hurting whoever is in the way.
function moves.lunge(foe: Entity, toward: Vector, windup: number, speed: number, seconds: number): ()
	local way = geometry.direction(foe.Position, toward)
	face(foe, way)
	foe.attr.lunge = way * speed * seconds
	moves.pose(foe, "windup", windup)

	foe.IdleAnimation = "strike"
	while seconds > 0 do
		local dt = coroutine.yield()
		seconds -= dt
		foe:Move(way * speed * dt)
		threats.add(foe, foe.Position, foe.ColliderSize.X / 2)
	end
	foe.attr.lunge = nil
end

-- Winds up, and then strikes all round.
function moves.slam(foe: Entity, windup: number, radius: number): ()
	foe.attr.slam = radius
	moves.pose(foe, "windup", windup)

	foe.attr.slam = nil
	threats.add(foe, foe.Position, radius - 4)
	arena.show("slam", foe.Position, Vector2.xAxis * radius)
end

return moves
