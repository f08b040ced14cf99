--!strict
-- A hero who runs and jumps by Move, and collects coins.

local level = require("./level")
local make = require("./make")

local SPEED, JUMP_SPEED = 100, 310

local left = Input.Action("Left", { "A", "Left", "LeftStickLeft" })
local right = Input.Action("Right", { "D", "Right", "LeftStickRight" })
local jump = Input.Action("Jump", { "Space", "W", "Up", "PadSouth" })

local start = level:WaitForChild("Start").Position
local hero = make("Hero", World2D, { Position = start })
local sparkle = Instance.new("Sparkle", hero)
local fallSpeed = 0

local camera = World2D.Camera
camera.DesignSize, camera.PixelPerfect = Vector2.new(480, 270), true
camera.Subject, camera.Smoothing = hero, 0.15
camera.Bounds = Rect.new(0, -1000, level.Size.X, level.Size.Y)

hero.Touched:Connect(function(other: Entity)
	if Tags.Has(other, "Coin") then
		other:Destroy()
		sparkle:Emit(16)
	end
end)

local function animate(direction: number): ()
	if direction ~= 0 then
		hero.FlipX = direction < 0
	end
	hero:PlayAnimation(if not hero.IsOnFloor then "jump" elseif direction ~= 0 then "run" else "idle")
end

function Update(dt: number)
	local direction = right.Value - left.Value

	fallSpeed += World2D.Gravity.Y * dt
	if jump.Pressed and hero.IsOnFloor then
		fallSpeed = -JUMP_SPEED
	end

	hero:Move(Vector2.new(direction * SPEED, fallSpeed) * dt)
	if hero.IsOnFloor or hero.IsOnCeiling then
		fallSpeed = 0
	end

	if hero.Position.Y > level.Size.Y + 100 then
		hero.Position, fallSpeed = start, 0
		camera:Shake(4, 0.3)
	end
	animate(direction)
end
