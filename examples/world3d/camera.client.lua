--!strict

local camera = World.Camera
camera.OrbitDistance, camera.Offset, camera.FieldOfView = 4.5, Vector3.new(1, 0, 0), 55
camera.Orientation = Vector3.new(-10, 8, 0)
