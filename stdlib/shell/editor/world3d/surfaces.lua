--!strict
-- Finding what to rest things on.

local camera = require("./camera")
local document = require("../document")
local parts = require("./parts")
local scene = require("../scene")
local shell = require("@shell")
local space3 = require("./space3")

local MOST_PASSED = 32
-- A ray does not find a part that it starts inside, so this step into one, in metres, passes through it.
local SKIN = 0.002

local surfaces = {}

-- Whether a node is selected, or is inside one that is.
function surfaces.isInSelection(node: document.Node): boolean
	for _, path in document.selection:get() do
		if scene.isWithin(node.path, path) then
			return true
		end
	end
	return false
end

-- The first surface along a ray that is not the selection's, and its normal.
function surfaces.along(origin: Vector, direction: Vector): (Vector?, Vector?)
	local orientation = Vector3.new(
		math.asin(math.clamp(direction.Y, -1, 1)),
		math.atan2(-direction.X, -direction.Z),
		0
	) * math.deg(1)
	local from, surface, normal = origin, nil :: Vector?, nil :: Vector?

	-- The engine casts only from the camera, which is put back before anything is drawn.
	for _ = 1, MOST_PASSED do
		shell.PlaceCamera(from, orientation)

		local middle = shell.Project(from + direction * 100) :: Vector
		local hit, facing = shell.SurfaceAt(middle)
		local node = parts.at(middle)[1]

		if not hit or not node or not surfaces.isInSelection(node) then
			surface, normal = hit, facing
			break
		end
		from = hit + direction * SKIN
	end

	camera.aim()
	return surface, normal
end

-- How far some poses reach behind a plane. It is negative if they are clear of it.
function surfaces.depthBehind(poses: { parts.Pose }, point: Vector, normal: Vector): number
	local depth = -math.huge

	for _, pose in poses do
		for _, corner in space3.corners(pose.own, pose.box) do
			depth = math.max(depth, vector.dot(point - corner, normal))
		end
	end
	return depth
end

-- Rounds a point or a distance to steps along a surface, and leaves its height over that as it is.
function surfaces.snapAlong(value: Vector, normal: Vector, step: number): Vector
	local snapped = space3.round(value, step)
	return snapped - normal * vector.dot(snapped - value, normal)
end

return surfaces
