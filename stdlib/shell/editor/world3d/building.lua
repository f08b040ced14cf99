--!strict
-- Commands that build in the 3D world. Each is one undo step.

local ancestry = require("../ancestry")
local camera = require("./camera")
local commands = require("../commands")
local document = require("../document")
local fields = require("../fields")
local homes = require("../homes")
local keepPlaces = require("./keeping")
local options = require("./options")
local parts = require("./parts")
local ron = require("../ron")
local scene = require("../scene")
local shell = require("@shell")
local space3 = require("./space3")
local surfaces = require("./surfaces")
local view = require("../view")

-- How far from a surface something with no size is put, in metres.
local STAND_OFF = { PointLight = 1, SpotLight = 3, Camera = 1.6 }
local LAMP_STAND_OFF = 0.25
local FURTHEST_GROUND = 100

local building = {}

local function change(changes: { [string]: parts.Fields }, gesture: unknown): ()
	document.change(scene.set(document.text:get(), changes), nil, gesture)
end

local function insert(name: string, values: parts.Fields, parent: string, index: number?, gesture: unknown): string
	local named, place = table.clone(values), index or #document.nodes:get()[parent].children + 1
	local path = scene.child(parent, place)

	named.Name = commands.freshName(name, commands.countNames())
	document.change(scene.insert(document.text:get(), parent, place, { fields.newNode(named) }), { path }, gesture)
	return path
end

-- The surface at a point of the window and its normal. Failing that, the ground, or a point in the air.
local function landingAt(point: Vector): (Vector, Vector)
	local surface, normal = shell.SurfaceAt(point)
	if surface and normal then
		return surface, normal
	end

	local origin, direction = shell.Ray(point)
	local ground = space3.meetPlane(origin, direction, Vector3.zero, space3.WORLD.Y)
	local isNear = ground and (ground - origin).Magnitude < math.max(FURTHEST_GROUND, camera.reach * 2)

	return if ground and isNear then ground else origin + direction * camera.reach, space3.WORLD.Y
end

-- Where a pose is once it rests against a surface, at the nearest step along that.
local function resting(pose: parts.Pose, surface: Vector, normal: Vector): space3.Space
	local point = surfaces.snapAlong(surface, normal, options.lengthStep())
	local depth = surfaces.depthBehind({ pose }, pose.own.Origin, normal)

	if STAND_OFF[pose.role] then
		depth = if normal.Y > 0.5 then STAND_OFF[pose.role] else LAMP_STAND_OFF
	end
	return space3.at(pose.own, point + normal * depth)
end

local function isPlainGroup(node: document.Node): boolean
	local prefab = ron.field(node.value, "Prefab")
	return prefab ~= nil and ron.unquote(document.text:get(), prefab.value) == "Group" and not parts.hasModel(node)
end

-- The nearest folder of parts among a node and its ancestors or, if `takesGroups`, the nearest folder or group.
local function homeNear(start: document.Node?, takesGroups: boolean): string
	local node = start

	while node and node.path ~= "" do
		local isFolder = document.kindOf(node) == "Container" and (#node.children == 0 or #parts.posesOf({ node }) > 0)
		if isFolder or takesGroups and isPlainGroup(node) then
			return node.path
		end
		node = node.parent
	end

	local level = parts.outermost()
	return if level and isPlainGroup(level) then level.path elseif homes.prefabTop() then "1" else ""
end

-- Whether a node can have a joint, an emitter or a light on it.
local function isHolder(node: document.Node?): boolean
	local role = node and parts.roleOf(node)
	return role ~= nil and not parts.RIDERS[role]
end

local function addJoint(name: string, values: parts.Fields, holder: document.Node?, index: number?, point: Vector?): ()
	if not holder or not isHolder(holder) then
		error(`A {name} ties a part to something, so choose a part first`, 0)
	end

	local own, surface = (parts.pose(holder) :: parts.Pose).own, point and shell.SurfaceAt(point)
	local anchored = table.clone(values)

	anchored.Anchor = surface and parts.length(space3.round(space3.locate(own, surface), 0.05))
	insert(name, anchored, holder.path, index, nil)
end

-- Whether a palette entry belongs to `building.add`. A bare node is a part only once the engine says so.
function building.takes(values: parts.Fields, parent: document.Node?): boolean
	local text = fields.newNode(values).text
	local base = ancestry.baseOf(text, ron.scan(text))

	if homes.isOfWorld3D(base) or values.Shape then
		return true
	elseif homes.kindOf(base) == "Joint" or base == "ParticleEmitter" then
		return if parent then isHolder(parent) or view.is3D:get() else view.is3D:get()
	end
	return view.is3D:get() and (base == "Part" or base == "Folder")
end

-- Where a new node goes: at a point of the window, or into the hierarchy. With neither, it goes by the selection.
export type Target = { point: Vector?, parent: string?, index: number? }

function building.add(name: string, values: parts.Fields, target: Target): ()
	local point, prefab, gesture = target.point, values.Prefab or "Part", {}
	local near: document.Node? = if target.parent
		then document.nodes:get()[target.parent]
		elseif point then parts.at(point)[1]
		else document.selected()[1]

	if homes.kindOf(prefab) == "Joint" then
		return addJoint(name, values, near, target.index, point)
	elseif target.parent then
		homes.check(if values.Shape then "Group" else prefab, target.parent)
	end

	local isEmitter = prefab == "ParticleEmitter"
	if near and isHolder(near) and not point and (isEmitter or parts.RIDERS[prefab]) then
		insert(name, values, near.path, target.index, nil)
		return
	end

	-- An emitter has no place of its own, so it is given a group to stand in.
	local surface, normal = landingAt(point or camera.middle())
	local before = document.text:get()
	local parent = target.parent or homeNear(near, point == nil)
	local path = insert(
		if isEmitter then "Particles" else name,
		if isEmitter then { Prefab = "Group" } else values,
		parent,
		target.index,
		gesture
	)
	local node = document.nodes:get()[path]
	local pose = parts.pose(node)

	-- One of the game's prefabs may turn out to be UI.
	if document.kindOf(node) == "Gui" and not target.parent then
		document.change(before, {}, gesture)
		return commands.addNear(name, values)
	end

	if pose and pose.node ~= homes.prefabTop() then
		change({ [path] = parts.place(pose, resting(pose, surface, normal)) }, gesture)
	end
	if isEmitter then
		insert(name, values, path, nil, gesture)
		document.select(path)
	end
end

-- Puts the selection in a new group, whose Position is the middle of its underside.
function building.group(): ()
	local nodes, poses, gesture = commands.outermost(), parts.selected:get(), {}
	if #poses == 0 then
		error("Select the parts to group first", 0)
	end

	local paths = {}
	for order, node in nodes do
		local role = parts.roleOf(node)
		if role == "Joint" or role == "Emitter" or #parts.posesOf({ node }) == 0 then
			error(`{node.name} cannot go in a group by itself`, 0)
		end
		paths[order] = node.path
	end

	local box, restore = parts.boxRound(poses), keepPlaces(nodes)
	local foot = Vector3.new((box.min.X + box.max.X) / 2, box.min.Y, (box.min.Z + box.max.Z) / 2)
	local parent, index = scene.split(paths[1])
	local path, name = paths[1], commands.freshName("Group", commands.countNames())

	-- All the others come after the first, so cutting them leaves its path as it is.
	local rest, pieces = scene.cut(document.text:get(), paths, true)
	local text = scene.insert(rest, parent, index, { fields.newNode({ Prefab = "Group", Name = name }) })
	document.change(scene.insert(text, path, 1, pieces), { path }, gesture)

	local pose = parts.pose(document.nodes:get()[path]) :: parts.Pose
	change({ [path] = parts.place(pose, space3.at(pose.own, foot)) }, gesture)

	for order in paths do
		paths[order] = scene.child(path, order)
	end
	restore(paths, gesture)
end

-- Replaces the selected group with what is in it.
function building.ungroup(): ()
	local group, gesture = document.selected()[1], {}
	if
		#document.selection:get() ~= 1
		or not isPlainGroup(group)
		or #group.children == 0
		or group == homes.prefabTop()
	then
		error("Select one group to take apart", 0)
	end

	local inner, outer, restore = {}, {}, keepPlaces(group.children)
	local parent, index = scene.split(group.path)

	for order, child in group.children do
		if parts.roleOf(child) == "Joint" or parts.roleOf(child) == "Emitter" then
			error(`{child.name} needs its group; move or delete it first`, 0)
		end
		inner[order], outer[order] = child.path, scene.child(parent, index + order - 1)
	end

	local text = scene.move(document.text:get(), inner, parent, index + 1)
	document.change((scene.cut(text, { group.path })), outer, gesture)
	restore(outer, gesture)
end

-- Lowers each selected thing on to what is under its middle, or lifts it out of that.
function building.drop(): ()
	local changes = {}

	for _, pose in parts.selected:get() do
		local box = parts.boxRound({ pose })
		local surface = surfaces.along((box.min + box.max) / 2, -space3.WORLD.Y)

		if surface then
			local by = space3.WORLD.Y * (surface.Y - box.min.Y)
			changes[pose.node.path] = parts.place(pose, space3.at(pose.own, pose.own.Origin + by))
		end
	end
	change(changes, nil)
end

-- Moves the selection by steps: X to the camera's right and Z towards it, each along the nearest axis of the world.
function building.nudge(by: Vector, gesture: unknown): ()
	local yaw = math.round(camera.placement().yaw / 90) * 90
	local facing = space3.turned(space3.WORLD, Vector3.zero, space3.WORLD.Y, yaw)

	change(parts.shift(parts.selected:get(), space3.outwards(facing, by) * options.lengthStep()), gesture)
end

return building
