--!strict
-- The camera: the title's fixed shot, the guard's eyes, or over their shoulder.

local ballistics = require("../ballistics")
local controls = require("./controls")
local model = require("./model")
local rules = require("../rules")
local settings = require("./settings")
local ui = require("@std/ui")

local TITLE_FROM, TITLE_TOWARDS = Vector3.new(-0.6, 1.15, -1.6), Vector3.new(1.2, 1.5, 3)
local SHOULDER, SHOULDER_DISTANCE, DOWN_DISTANCE = Vector3.new(0.7, 0.2, 0), 2.5, 4
local WIDE, ZOOMED = 68, 44
local STEEPEST = 85
local DEGREES_A_PIXEL = 0.3
-- How much a stick or a finger slows while the crosshair is on a foe.
local AIM_FRICTION = 0.5

local view = {}
local camera, me = World.Camera, Players.LocalPlayer
local recoil, tremor = 0, 0

function view.turn(up: number, left: number): ()
	local angles = camera.Orientation
	camera.Orientation = Vector3.new(math.clamp(angles.X + up, -STEEPEST, STEEPEST), angles.Y + left, 0)
end

function view.drag(pixels: Vector): ()
	local turn = pixels * -DEGREES_A_PIXEL * camera.LookSensitivity
	view.turn(turn.Y, turn.X)
end

function view.kick(degrees: number): ()
	recoil += degrees
	view.turn(degrees, 0)
end

function view.shake(strength: number): ()
	Input.Rumble(math.min(strength, 1), 0.2)
	if settings.shakes:get() then
		tremor = math.max(tremor, strength)
	end
end

function view.isFirstPerson(): boolean
	return rules.isStanding(me) and not settings.isOverShoulder:get()
end

-- The ray from the guard's eyes to what is under the crosshair, and that entity. A ray from the camera itself
-- would shoot round corners.
function view.aim(character: Entity): (Vector, Vector, Entity?)
	local eyes, forward = ballistics.eyesAbove(character.DrawnPosition), camera.LookVector
	local abreast = camera.Position + forward * (eyes - camera.Position):Dot(forward)
	local hit = Physics.Raycast(abreast, forward * rules.RANGE, Tags.Find("Guard"))
	local target = abreast + forward * (if hit then math.max(hit.Distance, 0.5) else rules.RANGE)

	return eyes, (target - eyes).Unit, if hit then hit.Entity else nil
end

local function sensitivity(character: Entity): number
	local scale = 2 ^ ((settings.sensitivity:get() - settings.STEPS / 2) / 3) * camera.FieldOfView / WIDE
	if model.device:get() == "Keyboard" then
		return scale * 0.45
	end

	local _, _, target = view.aim(character)
	return scale * (if target and Tags.Has(target, "Foe") then AIM_FRICTION else 1)
end

function view.update(dt: number): ()
	local character, isOnDuty = me.Character, model.isOnDuty:get() == true
	Input.TouchControls = isOnDuty
	Input.MouseBehavior = if isOnDuty and not Input.IsTouch then "LockCenter" else "Default"
	if not character or not isOnDuty then
		return
	end

	local ease = 1 - math.exp(-12 * dt)
	local jitter = Vector3.new(math.sin(game.Time * 71), math.cos(game.Time * 53), 0) * tremor * 0.06
	local isFirstPerson = view.isFirstPerson()
	camera.Offset = jitter + (if isFirstPerson then Vector3.zero else SHOULDER)
	camera.OrbitDistance = if isFirstPerson then 0 elseif me.attr.isDown then DOWN_DISTANCE else SHOULDER_DISTANCE
	camera.FieldOfView = math.lerp(camera.FieldOfView, if controls.zoom.Down then ZOOMED else WIDE, ease)
	camera.LookSensitivity = sensitivity(character)

	view.turn(-recoil * ease, 0)
	recoil, tremor = recoil * (1 - ease), tremor * (1 - ease / 2)
end

local function frame(): ()
	if model.isOnDuty:get() then
		camera.Position = nil :: any
		camera.Orientation, camera.FieldOfView = Vector3.zero, WIDE
		Input.RotationType = "CameraRelative"
	else
		camera.Position, camera.FieldOfView = TITLE_FROM, 50
		camera:LookAt(TITLE_TOWARDS)
		Input.RotationType = "MovementRelative"
	end
end

camera.CanZoom = false
ui.watch(model.isOnDuty, frame)
ui.watch(ui.attribute(me, "kit"), frame)

controls.view.Began:Connect(function(): ()
	settings.isOverShoulder:set(not settings.isOverShoulder:get())
end)

return view
