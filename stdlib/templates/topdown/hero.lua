--!strict
-- How the hero walks and attacks. Distances are in pixels, a tile is 16 of them, and y is down.

local controls = require("./controls")

local SPEED = 80
-- An attack hits a circle of RADIUS, whose centre is REACH ahead.
local REACH, RADIUS = 12, 12

local hero = {}
local facing = Vector2.new(0, 1)

local function attack(sprite: Entity, slash: Entity): ()
	slash.Rotation = math.deg(math.atan2(facing.Y, facing.X))
	slash:PlayAnimation("swing")

	local _, struck = Physics2D.OverlapCircle(sprite.Position + facing * REACH, RADIUS)
	for _, other in struck do
		if Tags.Has(other, "Slime") then
			other.attr.health -= 1
		end
	end
end

function hero.update(sprite: Entity, dt: number): ()
	local direction = controls.direction()
	local isWalking = direction.Magnitude > 0

	sprite:Move(direction * SPEED * dt)
	facing = if isWalking then direction.Unit else facing

	local side = if math.abs(facing.X) > 0.5 then "side" elseif facing.Y < 0 then "up" else "down"
	sprite:PlayAnimation(if isWalking then `walk-{side}` else `idle-{side}`)
	sprite.FlipX = facing.X < 0

	local slash = assert(sprite:FindFirstChild("Slash"))
	if controls.attack.Pressed and not slash:ActiveAnimation() then
		attack(sprite, slash)
	end
	slash.Visible = slash:ActiveAnimation() ~= nil
end

return hero
