--!strict
-- How the hero runs and jumps. Distances are in pixels, a tile is 16 of them, and y is down.

local controls = require("./controls")

local RUN_SPEED, ACCELERATION = 100, 900
local GRAVITY, JUMP_SPEED, FALL_SPEED = 900, 320, 340
-- Letting go of Jump slows the climb to this, so a tap is a hop.
local HOP_SPEED = 120
-- A jump still counts this many seconds after leaving the floor, or before landing on it.
local COYOTE_TIME, JUMP_BUFFER = 0.1, 0.12

local hero = {}
local speedX, speedY = 0, 0
local coyoteLeft, bufferLeft = 0, 0

function hero.place(sprite: Entity, position: Vector): ()
	sprite.Position = position
	speedX, speedY, coyoteLeft, bufferLeft = 0, 0, 0, 0
end

local function run(dt: number): ()
	local wanted = (controls.right.Value - controls.left.Value) * RUN_SPEED
	speedX += math.clamp(wanted - speedX, -ACCELERATION * dt, ACCELERATION * dt)
end

local function jump(sprite: Entity, dt: number): ()
	coyoteLeft = if sprite.IsOnFloor then COYOTE_TIME else coyoteLeft - dt
	bufferLeft = if controls.jump.Pressed then JUMP_BUFFER else bufferLeft - dt

	if coyoteLeft > 0 and bufferLeft > 0 then
		speedY, coyoteLeft, bufferLeft = -JUMP_SPEED, 0, 0
		assert(sprite:FindFirstChild("Dust")):Emit(8)
	elseif not controls.jump.Down then
		speedY = math.max(speedY, -HOP_SPEED)
	end
end

local function animate(sprite: Entity): ()
	if not sprite.IsOnFloor then
		sprite:PlayAnimation(if speedY < 0 then "jump" else "fall")
	else
		sprite:PlayAnimation(if speedX ~= 0 then "run" else "idle")
	end

	if speedX ~= 0 then
		sprite.FlipX = speedX < 0
	end
end

function hero.update(sprite: Entity, dt: number): ()
	run(dt)
	jump(sprite, dt)
	speedY = math.min(speedY + GRAVITY * dt, FALL_SPEED)

	-- Move sees to walls, slopes, one-way ledges and lifts.
	sprite:Move(Vector2.new(speedX, speedY) * dt)
	if sprite.IsOnFloor or sprite.IsOnCeiling then
		speedY = 0
	end

	animate(sprite)
end

return hero
