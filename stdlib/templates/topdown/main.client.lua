--!strict
-- The level and its rules. Open maps/level.tmx in Tiled (mapeditor.org): each save shows in the running game.

local controls = require("./controls")
local hero = require("./hero")

local HEALTH, MERCY_SECONDS = 3, 1

local camera = World2D.Camera
camera.DesignSize = Vector2.new(320, 180)
camera.Smoothing = 0.12
World2D.ResampleMode = "Pixelated"

local status = assert(game.Overlay:FindFirstChild("Status", true))
local level: Entity, sprite: Entity
local health, mercyLeft = HEALTH, 0
local ending: string? = nil

local function begin(): ()
	level = Instance.new("TileMap", World2D)
	level.Map = "maps/level.tmx"
	level.YSort = true
	sprite = assert(level:FindFirstChild("Hero"))
	health, mercyLeft, ending = HEALTH, 0, nil

	camera.Subject = sprite
	camera.Bounds = Rect.new(0, 0, level.Size.X, level.Size.Y)
end

-- An object's class in the map is also its tag.
local function touch(other: Entity): ()
	if Tags.Has(other, "Gem") then
		assert(other:FindFirstChild("Sparks")):Emit(12)
		other:Destroy()
	elseif Tags.Has(other, "Slime") and mercyLeft == 0 then
		health, mercyLeft = health - 1, MERCY_SECONDS
		ending = if health == 0 then "The slimes got you." else nil
		camera:Shake(3, 0.3)
	elseif Tags.Has(other, "Exit") and #Tags.Find("Gem") == 0 then
		ending = "You made it!"
	end
end

function Update(dt: number): ()
	mercyLeft = math.max(mercyLeft - dt, 0)
	sprite.Flash = mercyLeft / MERCY_SECONDS
	sprite.Visible = ending == nil

	if not ending then
		hero.update(sprite, dt)

		-- Touched would fire only once, and a slime that stays close goes on biting.
		local _, near = Physics2D.OverlapCircle(sprite.Position, 7)
		for _, other in near do
			touch(other)
		end
	elseif controls.attack.Pressed and mercyLeft == 0 then
		level:Destroy()
		begin()
	end

	local gems = #Tags.Find("Gem")
	local goal = if gems > 0 then `Gems to find: {gems}` else "Take the stairs."
	status.Text = if ending then `{ending} Attack to play again.` else `Health {health}   {goal}`
end

begin()
