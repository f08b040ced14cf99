--!strict
-- The wires that show what is selected: boxes, a light's reach, a camera's view and a joint's axis. Also the grid.

local camera = require("./camera")
local document = require("../document")
local kit = require("../../kit")
local options = require("./options")
local parts = require("./parts")
local shell = require("@shell")
local space3 = require("./space3")
local wires = require("./wires")

local MOST_OUTLINES = 128
local GRID_LINES = 20

-- One line through a box's corners that covers all twelve edges.
local BOX_PATH = { 1, 2, 4, 3, 1, 5, 6, 2, 6, 8, 4, 8, 7, 3, 7, 5 }

local outlines = {}

local function boxLine(pose: parts.Pose): { Vector }
	local corners, points = space3.corners(pose.own, pose.box), {}
	for index, corner in BOX_PATH do
		points[index] = corners[corner]
	end
	return points
end

local function coneLines(own: space3.Space, range: number, degrees: number): { { Vector } }
	local angle = math.rad(degrees)
	local rim = space3.circle(own.Origin - own.Z * range * math.cos(angle), own.Z, range * math.sin(angle))
	return { rim, { rim[1], own.Origin, rim[25] }, { rim[13], own.Origin, rim[37] } }
end

local function viewLines(own: space3.Space, degrees: number): { { Vector } }
	local height = math.tan(math.rad(degrees / 2))
	local half = Vector3.new(height * 16 / 9, height, 0)
	local corners = space3.corners(space3.at(own, own.Origin - own.Z), { min = -half, max = half })

	return {
		{ corners[1], corners[2], corners[4], corners[3], corners[1], own.Origin, corners[4] },
		{ corners[2], own.Origin, corners[3] },
	}
end

-- The lines of something that has no box.
local function reachLines(pose: parts.Pose): { { Vector } }
	local own, id = pose.own, pose.node.id

	if pose.role == "PointLight" then
		local circles = {}
		for index, axis in space3.AXES do
			circles[index] = space3.circle(own.Origin, axis, shell.Get(id, "Range"))
		end
		return circles
	elseif pose.role == "SpotLight" then
		return coneLines(own, shell.Get(id, "Range"), shell.Get(id, "OuterAngle"))
	elseif pose.role == "Camera" then
		return viewLines(own, shell.Get(id, "FieldOfView"))
	end

	local prefab = (shell.Describe(id) :: shell.Description).Prefab
	if prefab == "Hinge" or prefab == "SliderJoint" then
		local axis = space3.outwards(own, shell.Get(id, "JointAxis"))
		return { { own.Origin - axis * 1.5, own.Origin + axis * 1.5 } }
	end
	return {}
end

function outlines.ofSelection(): { wires.Wire }
	local found: { wires.Wire } = {}

	for _, pose in table.move(parts.selected:get(), 1, MOST_OUTLINES, 1, {}) do
		if pose.box.min ~= pose.box.max then
			table.insert(found, { points = boxLine(pose), color = kit.ACCENT, width = 2 })
		end
		for _, points in reachLines(pose) do
			table.insert(found, { points = points, color = kit.WARNING, width = 1 })
		end
	end
	return found
end

function outlines.ofPointed(path: string?): { wires.Wire }
	local node = document.nodes:get()[path or ""]
	local pose = node and parts.pose(node)
	return if pose then { { points = boxLine(pose), color = kit.ACCENT, width = 1, transparency = 0.3 } } else {}
end

-- Lines on the ground round the camera: a metre apart, or ten or a hundred from higher up.
function outlines.grid(): { wires.Wire }
	if not options.showsGrid:get() then
		return {}
	end

	local eye, found = camera.space:get(), {} :: { wires.Wire }
	local step = 10 ^ math.max(math.floor(math.log10(math.abs(eye.Origin.Y) / 2 + 1e-3)), 0)
	local centre = space3.round((eye.Origin - eye.Z * step * GRID_LINES / 2) * Vector3.new(1, 0, 1), step)

	for _, way in
		{ { space3.WORLD.X, space3.WORLD.Z, "#ff5d6c" }, { space3.WORLD.Z, space3.WORLD.X, "#4d9dff" } } :: { { any } }
	do
		for index = -GRID_LINES, GRID_LINES do
			local middle, half = centre + way[2] * index * step, way[1] * GRID_LINES * step
			local isAxis = vector.dot(middle, way[2]) == 0

			table.insert(found, {
				points = { middle - half, middle + half },
				color = if isAxis then way[3] else "#8891ad",
				width = 1,
				transparency = if isAxis then 0.3 else 0.65,
			})
		end
	end
	return found
end

return outlines
