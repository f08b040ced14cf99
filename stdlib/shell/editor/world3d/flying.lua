--!strict
-- The mouse and keys that move the 3D camera.

local camera = require("./camera")
local files = require("../files")
local gestures = require("../gestures")
local kit = require("../../kit")
local parts = require("./parts")
local shell = require("@shell")
local space3 = require("./space3")
local view = require("../view")

local DEGREES_A_PIXEL = 0.25
-- In metres a second, and what Shift multiplies that by.
local START_SPEED, HURRY = 8, 4
local WHEEL_TO_HALVE = 400
-- The wheel moves as if a surface were this far at least, so that it can go through a wall.
local LEAST_WHEEL_REACH = 2
-- A right click that travels further than this, in pixels, is a look.
local CLICK_REACH = 4

local KEYS = {
	W = Vector3.new(0, 0, -1),
	S = Vector3.new(0, 0, 1),
	A = Vector3.new(-1, 0, 0),
	D = Vector3.new(1, 0, 0),
	Q = Vector3.new(0, -1, 0),
	E = Vector3.new(0, 1, 0),
}

-- `hasFlown` says whether the right button's last press moved the camera, and so was not a click.
local flying = { hasFlown = false }

local speed, isLooking = START_SPEED, false

-- Calls back with the pointer's movement on each frame, until a button is released.
local function followPointer(button: string, onMoved: (by: Vector) -> ()): ()
	local last = Input.Pointer

	while Input.IsHeld(button) do
		task.wait()
		if Input.Pointer ~= last then
			onMoved(Input.Pointer - last)
			last = Input.Pointer
		end
	end
end

local function look(): ()
	local start = Input.Pointer
	isLooking, flying.hasFlown = true, false

	followPointer("MouseRight", function(by: Vector): ()
		flying.hasFlown = flying.hasFlown or (Input.Pointer - start).Magnitude > CLICK_REACH
		camera.turn(by * DEGREES_A_PIXEL, camera.placement().position)
	end)
	isLooking = false
end

-- Returns a function that slides the camera, so that what is under the pointer now follows it.
function flying.panner(): (by: Vector) -> ()
	local pixel = camera.pixelAt(camera.pointUnder(Input.Pointer))

	return function(by: Vector): ()
		camera.move(space3.outwards(camera.space:get(), Vector3.new(-by.X, by.Y, 0) * pixel))
	end
end

-- The selection's middle if that is in view, or else what is in the middle of the canvas.
local function orbitPivot(): Vector
	local selected = parts.selected:get()
	if #selected > 0 then
		local box = parts.boxRound(selected)
		local centre = (box.min + box.max) / 2
		local point = shell.Project(centre)

		if point and vector.clamp(point, view.origin:get(), view.origin:get() + view.room:get()) == point then
			return centre
		end
	end
	return camera.pointUnder(camera.middle())
end

local function orbit(): ()
	local pivot = orbitPivot()

	followPointer("MouseMiddle", function(by: Vector): ()
		camera.turn(by * DEGREES_A_PIXEL, pivot)
	end)
end

local function turnWheel(delta: Vector): ()
	local share = 2 ^ (delta.Y / WHEEL_TO_HALVE)
	if isLooking then
		speed, flying.hasFlown = math.clamp(speed / share, 0.5, 200), true
		return
	end

	local origin, direction = shell.Ray(Input.Pointer)
	local reach = math.max((camera.pointUnder(Input.Pointer) - origin).Magnitude, LEAST_WHEEL_REACH)

	camera.reach = reach * share
	camera.move(direction * (reach - camera.reach))
end

-- Flies while a key is held. Q and E go straight down and up.
local function fly(key: string): ()
	while Input.IsHeld(key) and view.is3D:get() and not kit.isCommandHeld() do
		local seconds, own = math.min(task.wait(), 0.1), KEYS[key]
		local direction = if own.Y == 0 then space3.outwards(camera.space:get(), own) else own

		flying.hasFlown = true
		camera.move(direction * seconds * speed * (if Input.IsHeld("Shift") then HURRY else 1))
	end
end

function flying.listen(isUnderPointer: () -> boolean): ()
	Input.WheelTurned:Connect(function(delta: Vector): ()
		if (isLooking or isUnderPointer()) and not gestures.isUnderWay() then
			turnWheel(delta)
		end
	end)

	Input.InputBegan:Connect(function(name: string, isProcessed: boolean): ()
		if not view.is3D:get() or Input.Context ~= "game" or gestures.isUnderWay() then
			return
		elseif KEYS[name] and not isProcessed and not files.isTyping() then
			fly(name)
		elseif name == "MouseRight" and isUnderPointer() then
			Focus.Current = nil
			look()
		elseif name == "MouseMiddle" and isUnderPointer() then
			if Input.IsHeld("Shift") then
				followPointer(name, flying.panner())
			else
				orbit()
			end
		end
	end)
end

return flying
