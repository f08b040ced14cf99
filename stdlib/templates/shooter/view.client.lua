--!strict
-- The camera: first person, or over the shoulder.

local controls = require("./controls")

local SHOULDER_DISTANCE, SHOULDER_OFFSET = 3, Vector3.new(0.8, 0.2, 0)

local camera = World.Camera
camera.OrbitDistance, camera.Orientation, camera.CanZoom = 0, Vector3.zero, false

Input.MouseBehavior = "LockCenter"
Input.RotationType = "CameraRelative"

controls.view.Began:Connect(function(): ()
	local wasFirstPerson = camera.OrbitDistance == 0

	camera.OrbitDistance = if wasFirstPerson then SHOULDER_DISTANCE else 0
	camera.Offset = if wasFirstPerson then SHOULDER_OFFSET else Vector3.zero
end)
