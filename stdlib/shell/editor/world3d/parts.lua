--!strict
-- The file's part of the 3D world: which nodes are in it, and where they are.

local document = require("../document")
local fields = require("../fields")
local ron = require("../ron")
local scene = require("../scene")
local shell = require("@shell")
local space3 = require("./space3")
local ui = require("@std/ui")

export type Fields = { [string]: any }

-- `own` and `parent` are in the world, and `box` is in `own`. `role` is a built-in prefab's name, "Joint" or "Emitter".
-- A node that `isBare` may be a part only because its Position has a Z.
export type Pose = {
	node: document.Node,
	role: string,
	own: space3.Space,
	parent: space3.Space,
	box: space3.Box,
	isBare: boolean?,
}

-- What is written is rounded to these, in metres and degrees, which hides the error of a float.
local LENGTH_GRAIN, ANGLE_GRAIN = 0.001, 0.01

local parts = {
	LIGHTS = { PointLight = true, SpotLight = true } :: { [string]: boolean },
	-- The roles that follow any part that they are under.
	RIDERS = { PointLight = true, SpotLight = true, Camera = true, Joint = true, Emitter = true } :: { [string]: boolean },
	-- The roles that everything under them follows.
	CARRIERS = { Group = true, Character = true } :: { [string]: boolean },
}

local contents = ui.computed(function(): { nodes: { document.Node }, roles: { [string]: string } }
	local nodes, roles = {}, {}

	local function add(node: document.Node, isOnPart: boolean): ()
		local description = shell.Describe(node.id) :: shell.Description
		local kind, role = description.Kind, nil :: string?

		if kind == "Part" then
			role = description.Prefab or "Part"
		elseif isOnPart and (kind == "Joint" or description.Components.Emitter) then
			role = if kind == "Joint" then "Joint" else "Emitter"
		elseif kind ~= "Container" then
			return
		end

		if role then
			roles[node.path] = role
			table.insert(nodes, node)
		end
		for _, child in node.children do
			add(child, kind == "Part")
		end
	end

	local file = document.tree:get().byPath[""]
	if file then
		for _, top in file.children do
			add(top, false)
		end
	end
	return { nodes = nodes, roles = roles }
end)

-- Every node of the 3D world, in file order.
function parts.all(): { document.Node }
	return contents:get().nodes
end

-- The node that has all the rest of the 3D world inside it, if there is one and there is a rest.
function parts.outermost(): document.Node?
	local all = parts.all()
	return if #all > 1 and scene.isWithin(all[#all].path, all[1].path) then all[1] else nil
end

-- Nil for a node that is not in the 3D world, and for a folder.
function parts.roleOf(node: document.Node): string?
	return contents:get().roles[node.path]
end

function parts.hasModel(node: document.Node): boolean
	return parts.CARRIERS[parts.roleOf(node) or ""] == true and shell.Get(node.id, "Mesh") ~= ""
end

function parts.pose(node: document.Node): Pose?
	local role = parts.roleOf(node)
	local isOnParent = role == "Joint" or role == "Emitter"
	local geometry = if role then shell.PartGeometry(if isOnParent then (node.parent :: any).id else node.id) else nil

	if not role or not geometry then
		return nil
	elseif not isOnParent then
		local box = { min = geometry.Min, max = geometry.Max }
		local isBare = not (
			ron.field(node.value, "Prefab")
			or ron.field(node.value, "Shape")
			or ron.field(node.value, "Size")
		)

		return { node = node, role = role, own = geometry.Own, parent = geometry.Parent, box = box, isBare = isBare }
	end

	local offset = if role == "Joint" then shell.Get(node.id, "Anchor") else Vector3.zero
	local own = space3.at(geometry.Own, space3.place(geometry.Own, offset))
	return {
		node = node,
		role = role,
		own = own,
		parent = geometry.Own,
		box = { min = Vector3.zero, max = Vector3.zero },
	}
end

-- Whether a node follows one of the nodes at `paths`. A part follows another only inside a group or a character.
local function followsAny(node: document.Node, paths: { [string]: boolean }): boolean
	local own = parts.roleOf(node) or ""
	local rides, isWalking, isBelow = parts.RIDERS[own] == true, own == "Character", false
	local above = node.parent

	while above do
		local role = parts.roleOf(above)
		if role then
			isBelow = isBelow or paths[above.path] == true
			if isBelow and (rides or role == "Character" or role == "Group" and not isWalking) then
				return true
			end
			rides, isWalking = false, isWalking or role == "Character"
		end
		above = above.parent
	end
	return false
end

-- The poses of some nodes, and of what is in the folders among them, but for those that follow another.
function parts.posesOf(nodes: { document.Node }): { Pose }
	local found, paths, poses = {}, {}, {}
	if #parts.all() == 0 then
		return poses
	end

	local function add(node: document.Node): ()
		if not parts.roleOf(node) then
			for _, child in node.children do
				add(child)
			end
		elseif not paths[node.path] then
			paths[node.path] = true
			table.insert(found, node)
		end
	end

	for _, node in nodes do
		add(node)
	end
	for _, node in found do
		local pose = if followsAny(node, paths) then nil else parts.pose(node)
		if pose then
			table.insert(poses, pose)
		end
	end
	return poses
end

parts.selected = ui.computed(function(): { Pose }
	return parts.posesOf(document.selected())
end)

-- The upright box round some poses, of which there must be one at least.
function parts.boxRound(poses: { Pose }): space3.Box
	local min, max = Vector3.one * math.huge, Vector3.one * -math.huge

	for _, pose in poses do
		for _, corner in space3.corners(pose.own, pose.box) do
			min, max = vector.min(min, corner), vector.max(max, corner)
		end
	end
	return { min = min, max = max }
end

-- A position or a size, as it is written.
function parts.length(value: Vector): unknown
	return fields.triple(space3.round(value, LENGTH_GRAIN))
end

-- The fields that take a node from its pose to the space `own`. Those that would not change are left out.
function parts.place(pose: Pose, own: space3.Space): Fields
	local written: Fields = {}
	local isMoved = (own.Origin - pose.own.Origin).Magnitude > LENGTH_GRAIN / 2
	local isTurned = (own.X - pose.own.X).Magnitude + (own.Y - pose.own.Y).Magnitude > math.rad(ANGLE_GRAIN)

	if isMoved and pose.role ~= "Emitter" then
		local position = space3.locate(pose.parent, own.Origin)
		written[if pose.role == "Joint" then "Anchor" else "Position"] = parts.length(position)

		if pose.isBare and math.abs(position.Z) < LENGTH_GRAIN then
			written.Shape = "Box"
		end
	end

	if isTurned and pose.role ~= "Emitter" and pose.role ~= "Joint" then
		written.Orientation = fields.triple(space3.round(space3.orientation(own, pose.parent), ANGLE_GRAIN))
	end
	return written
end

-- The changes that move each of `poses` by a distance in the world.
function parts.shift(poses: { Pose }, by: Vector): { [string]: Fields }
	local changes = {}
	for _, pose in poses do
		changes[pose.node.path] = parts.place(pose, space3.at(pose.own, pose.own.Origin + by))
	end
	return changes
end

-- The file's nodes that are drawn at a point of the window, nearest first. A part of a prefab counts as its user.
function parts.at(point: Vector): { document.Node }
	local byId, found = document.tree:get().byId, {}

	for _, hit in shell.PartsAt(point) do
		local id: number? = hit
		while id and not byId[id] do
			id = shell.Parent(id)
		end
		if id then
			table.insert(found, byId[id])
		end
	end
	return found
end

return parts
