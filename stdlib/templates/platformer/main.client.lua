--!strict
-- The level and its rules. Open maps/level.tmx in Tiled (mapeditor.org): each save shows in the running game.

local controls = require("./controls")
local hero = require("./hero")

local camera = World2D.Camera
camera.DesignSize = Vector2.new(320, 180)
camera.Smoothing = 0.12
World2D.ResampleMode = "Pixelated"

local status = assert(game.Overlay:FindFirstChild("Status", true))
local level: Entity, sprite: Entity, start: Vector
local coins, hasWon = 0, false

local function respawn(): ()
	camera:Shake(3, 0.3)
	hero.place(sprite, start)
	sprite.Flash = 1
	Tween.TweenProperty(sprite, "Flash", 0, 0.6)
end

-- An object's class in the map is also its tag.
local function touch(other: Entity): ()
	if Tags.Has(other, "Coin") then
		coins += 1
		assert(other:FindFirstChild("Sparks")):Emit(12)
		other:Destroy()
	elseif Tags.Has(other, "Spikes") then
		respawn()
	elseif Tags.Has(other, "Flag") then
		hasWon = true
		sprite:PlayAnimation("idle")
	end
end

local function begin(): ()
	level = Instance.new("TileMap", World2D)
	level.Map = "maps/level.tmx"
	sprite = assert(level:FindFirstChild("Hero"))
	start, coins, hasWon = sprite.Position, 0, false

	hero.place(sprite, start)
	sprite.Touched:Connect(touch)
	camera.Subject = sprite
	camera.Bounds = Rect.new(0, 0, level.Size.X, level.Size.Y)
end

function Update(dt: number): ()
	if not hasWon then
		hero.update(sprite, dt)
	elseif controls.jump.Pressed then
		level:Destroy()
		begin()
	end

	if sprite.Position.Y > level.Size.Y + 32 then
		respawn()
	end

	local goal = if hasWon then "You made it! Jump to play again." else "Reach the flag."
	status.Text = `Coins {coins}/{coins + #Tags.Find("Coin")}   {goal}`
end

begin()
