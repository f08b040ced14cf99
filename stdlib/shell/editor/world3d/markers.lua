--!strict
-- What stands in the 3D view for something that has no shape: a light, a camera, a joint, an emitter or a bare group.

local camera = require("./camera")
local document = require("../document")
local kit = require("../../kit")
local parts = require("./parts")
local shell = require("@shell")
local ui = require("@std/ui")
local view = require("../view")

local RADIUS, MOST_MARKERS = 10, 256

-- A marker shows through this many metres, so that a light inside its lamp is seen and one in the next room is not.
local SHOWS_THROUGH = 0.75

-- The x and y of each point of a line, from the marker's centre.
-- stylua: ignore
local SIGNS: { [string]: { number } } = {
	PointLight = { -2, 5, 2, 5, 2, 2, 4, -1, 3, -4, 0, -6, -3, -4, -4, -1, -2, 2, 2, 2, -2, 2, -2, 5 },
	SpotLight = { -1, -5, 1, -5, 5, 4, -5, 4, -1, -5 },
	Camera = { 2, 0, 2, -3, -5, -3, -5, 3, 2, 3, 2, 0, 5, -3, 5, 3, 2, 0 },
	Joint = { -6, 0, -3, 0, 0, -3, 3, 0, 6, 0, 3, 0, 0, 3, -3, 0 },
	Emitter = { -4, -4, 0, 4, 0, -5, 0, 4, 4, -4 },
	Group = { -5, 0, 5, 0, 0, 0, 0, -5, 0, 5 },
}

local markers = {}

local function needsMarker(node: document.Node): boolean
	local pose = if SIGNS[parts.roleOf(node) or ""] then parts.pose(node) else nil
	return pose ~= nil and (pose.role ~= "Group" or pose.box.min == pose.box.max)
end

local marked = ui.computed(function(): { parts.Pose }
	local poses = {}
	if not view.is3D:get() then
		return poses
	end

	document.nodes:get()
	for _, node in parts.all() do
		if node.needsMarker == nil then
			node.needsMarker = needsMarker(node)
		end
		if node.needsMarker then
			table.insert(poses, parts.pose(node) :: parts.Pose)
		end
	end
	return poses
end)

local function isSelected(path: string): boolean
	return table.find(document.selection:get(), path) ~= nil
end

-- What a marker is on does not hide it.
local function isHidden(pose: parts.Pose, point: Vector): boolean
	local eye, surface = camera.space:get().Origin, shell.SurfaceAt(point)

	return surface ~= nil
		and (surface - eye).Magnitude + SHOWS_THROUGH < (pose.own.Origin - eye).Magnitude
		and parts.at(point)[1] ~= pose.node.parent
		and not isSelected(pose.node.path)
end

-- The paths of the markers in view, and where each is in the window.
local shown = ui.computed(function(): { paths: { string }, points: { [string]: Vector } }
	local paths, points, crowds = {}, {}, {} :: { [Vector]: number }
	local min, max = view.origin:get(), view.origin:get() + view.room:get()
	camera.track()

	for _, pose in marked:get() do
		local point = shell.Project(pose.own.Origin)

		if point and #paths < MOST_MARKERS and vector.clamp(point, min, max) == point and not isHidden(pose, point) then
			-- Markers at one place stand in a row.
			local before = crowds[pose.own.Origin] or 0

			crowds[pose.own.Origin] = before + 1
			points[pose.node.path] = point - Vector2.new(before * (2 * RADIUS + 2), 0)
			table.insert(paths, pose.node.path)
		end
	end
	return { paths = paths, points = points }
end)

-- The node whose marker is at a point of the window.
function markers.at(point: Vector): document.Node?
	local found, nearest = nil, RADIUS + 1

	for path, centre in shown:get().points do
		if (centre - point).Magnitude < nearest then
			found, nearest = document.nodes:get()[path], (centre - point).Magnitude
		end
	end
	return found
end

local function newMarker(path: Readable<string>): Entity
	local role = ui.computed(function(): string
		local node = document.tree:get().byPath[path:get()]
		return node and parts.roleOf(node) or ""
	end)

	return ui.Frame({
		Name = "Part marker",
		AnchorPoint = Vector2.one / 2,
		Size = Vector2.one * 2 * RADIUS,
		CornerRadius = RADIUS,
		BackgroundColor3 = "#12141b",
		BackgroundTransparency = 0.25,
		BorderSizePixel = 1,
		LineWidth = 1.5,
		BorderColor3 = function(): string
			return if isSelected(path:get()) then kit.ACCENT else "#69718c"
		end,
		LineColor3 = function(): string
			return if parts.LIGHTS[role:get()] then kit.WARNING else "#e8ebf5"
		end,
		Points = function(): { Vector }
			local numbers, points = SIGNS[role:get()] or {}, {}
			for index = 1, #numbers, 2 do
				table.insert(points, Vector2.new(numbers[index], numbers[index + 1]) + Vector2.one * RADIUS)
			end
			return points
		end,
		Position = function(): Vector
			return (shown:get().points[path:get()] or Vector2.zero) - view.origin:get()
		end,
	})
end

function markers.layer(): Entity
	return ui.Part({
		Size = UDim2.new(),
		ui.each(function(): { string }
			return shown:get().paths
		end, newMarker),
	})
end

return markers
