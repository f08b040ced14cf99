--!strict
-- Aims and fires. The flash and the recoil show at once, and the server decides what was hit.

local controls = require("./controls")
local weapon = require("./weapon")

local HEAD = Vector3.new(0, 0.65, 0)
-- Where the gun is held in first person, from the camera.
local HAND = Vector3.new(0.28, -0.26, -0.6)
local RECOIL, FLASH, KICK_SECONDS = Vector3.new(0, 0, 0.06), 2, 0.1

local camera = World.Camera
local firedAt = -math.huge

-- A character is hidden in first person, with all that it holds, so the camera has a gun of its own.
local cameraGun = Prefabs.Spawn("Gun")

-- The shot goes from the head to what the crosshair covers, so a camera that sees round a corner cannot shoot round it.
local function fire(character: Entity): ()
	local origin = character.Position + HEAD
	local forward = camera.LookVector
	local beside = camera.Position + forward * (origin - camera.Position):Dot(forward)

	local hit = Physics.Raycast(beside, forward, weapon.RANGE, { Ignore = character })
	local target = if hit then hit.Position else beside + forward * weapon.RANGE

	weapon.Shot:FireServer(origin, (target - origin).Unit)
	firedAt = game.Time
end

local function light(gun: Entity?, intensity: number): ()
	if gun then
		assert(gun:FindFirstChild("Flash")).Intensity = intensity
	end
end

function Update(): ()
	local character = Players.LocalPlayer.Character
	local isAlive = character ~= nil and character.Health > 0
	if character and isAlive and controls.isFiring() and game.Time >= firedAt + weapon.SECONDS_BETWEEN_SHOTS then
		fire(character)
	end

	local kick = math.max(1 - (game.Time - firedAt) / KICK_SECONDS, 0)
	light(cameraGun, FLASH * kick)
	light(character and character:FindFirstChild("Gun"), FLASH * kick)

	cameraGun.Parent = if isAlive and camera.OrbitDistance == 0 then World else nil
	cameraGun.Position, cameraGun.Orientation = camera:TransformPoint(HAND + RECOIL * kick), camera.Orientation
end
