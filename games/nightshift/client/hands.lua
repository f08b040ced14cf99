--!strict
-- What follows this player's own aim: their torch, and in first person their gun.

local ballistics = require("../ballistics")
local rules = require("../rules")
local view = require("./view")

-- The gun is a miniature that is held close, so that it never pokes through a wall.
local PISTOL_REST, LONG_GUN_REST = Vector3.new(0.105, -0.115, -0.25), Vector3.new(0.1, -0.112, -0.17)
local STOWED = Vector3.new(0, -100, 0)
local TORCH_INTENSITY = 1.1

local hands = {}
local camera, me = World.Camera, Players.LocalPlayer
local rig, torch = Instance.new("Hands", World), Instance.new("Torch", World)
local grip = rig:WaitForChild("Grip")
local gun = grip:WaitForChild("Gun")
local muzzle, sleeve = gun:WaitForChild("Muzzle"), grip:WaitForChild("Sleeve")
local recoil, lowered, stride = 0, 0, 0

function hands.kick(degrees: number): ()
	recoil = math.min(recoil + 0.4 + degrees / 3, 1.5)
end

function hands.muzzleOf(character: Entity): Vector
	if character == me.Character and view.isFirstPerson() then
		return muzzle.WorldPosition
	end

	local worn = character:FindFirstChild("Muzzle", true)
	return if worn then worn.DrawnPosition else character.DrawnPosition
end

local function placeTorch(character: Entity): ()
	-- The server's torch cannot look up or down, and is for the others to see.
	local worn = character:FindFirstChild("Torch")
	if worn then
		worn.Intensity = 0
	end

	torch.Intensity = if rules.isStanding(me) then TORCH_INTENSITY else 0
	torch.Position = ballistics.eyesAbove(character.DrawnPosition) + camera.LookVector * 0.3
	torch.Orientation = camera.Orientation
end

function hands.update(dt: number, weapon: string, isLowered: boolean): ()
	local character = me.Character
	if character then
		placeTorch(character)
	end
	if not character or not view.isFirstPerson() then
		rig.Position = STOWED
		return
	end

	local ease, pace = 1 - math.exp(-14 * dt), math.min(character.Velocity.Magnitude / 5, 1)
	recoil, lowered = recoil * (1 - ease), math.lerp(lowered, if isLowered then 1 else 0, ease)
	stride += pace * dt * 10
	local bob = Vector3.new(math.sin(stride / 2), math.cos(stride), 0) * 0.003 * pace

	rig.Position, rig.Orientation = camera.Position, camera.Orientation
	local rest = if weapon == "pistol" then PISTOL_REST else LONG_GUN_REST
	grip.Position = rest + bob + Vector3.new(0, -0.03 * lowered, 0.02 * recoil)
	grip.Orientation = Vector3.new(8 * recoil - 25 * lowered, 3 + 20 * lowered, 0)
	gun.Mesh, sleeve.Color = `assets/{weapon}.glb`, character.Color * 0.5
end

return hands
