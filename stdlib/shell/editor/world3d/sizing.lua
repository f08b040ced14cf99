--!strict
-- What a size handle writes: a part's Size, a light's Range, or the scale of a group and of all that is in it.

local document = require("../document")
local format = require("../../properties/format")
local options = require("./options")
local parts = require("./parts")
local shell = require("@shell")
local space3 = require("./space3")

local LEAST_SIZE = 0.01

type Changes = { [string]: parts.Fields }

-- Takes how far a handle has been pulled outwards. Returns the changes, and a caption for them.
export type Sizer = (metres: number) -> (Changes, string)

local sizing = {}

local function rounded(value: number): number
	return math.max(math.round(value * 1e4) / 1e4, 1e-4)
end

-- Whether a node has parts from one of the game's prefabs, which this file cannot change.
local function hasInheritedParts(node: document.Node): boolean
	if parts.roleOf(node) == "Character" then
		return false
	end

	local byId = document.tree:get().byId
	for _, id in shell.Children(node.id) :: { number } do
		local geometry = if byId[id] then nil else shell.PartGeometry(id)
		if geometry and geometry.Min ~= geometry.Max or byId[id] and hasInheritedParts(byId[id]) then
			return true
		end
	end
	return false
end

local function scalesWhole(pose: parts.Pose): boolean
	return pose.role == "Group" or parts.hasModel(pose.node)
end

-- The box, in the pose's own space, on whose faces the handles are. Nil if it cannot be sized.
function sizing.boxOf(pose: parts.Pose): space3.Box?
	local half: Vector

	if parts.LIGHTS[pose.role] then
		half = Vector3.one * shell.Get(pose.node.id, "Range")
	elseif parts.RIDERS[pose.role] then
		return nil
	elseif scalesWhole(pose) then
		return if pose.box.min == pose.box.max or hasInheritedParts(pose.node) then nil else pose.box
	else
		half = shell.Get(pose.node.id, "Size") / 2
	end
	return { min = -half, max = half }
end

-- A length after a pull. It stops a step short of nothing.
local function pulled(length: number, metres: number): number
	return math.max(length + metres, math.min(length, math.max(options.lengthStep(), LEAST_SIZE)))
end

-- The values that scale with a group, by path and name.
local function lengthsIn(top: document.Node): Changes
	local lengths: Changes = {}

	local function add(node: document.Node): ()
		local role, names = parts.roleOf(node), {}

		if role == "Joint" then
			names = { "Anchor", "OtherAnchor" }
		elseif role and role ~= "Emitter" then
			local own = if parts.hasModel(node)
				then "Scale"
				elseif parts.LIGHTS[role] then "Range"
				elseif role == "Group" or role == "Camera" then nil
				else "Size"

			names = if node == top then {} else { "Position" }
			table.insert(names, own :: string)
		end

		lengths[node.path] = {}
		for _, name in names do
			local value = shell.Get(node.id, name)
			lengths[node.path][name] = if value == Vector3.zero then nil else value
		end
		for _, child in node.children do
			add(child)
		end
	end

	add(top)
	return lengths
end

local function groupSizer(pose: parts.Pose, side: Vector): Sizer
	local lengths, size = lengthsIn(pose.node), pose.box.max - pose.box.min
	local length = math.max((size * side).Magnitude, LEAST_SIZE)

	-- The opposite face stays, and so does the bottom when a side is pulled, so that what stands on a floor still does.
	local opposite = (pose.box.min + pose.box.max - size * side) / 2
	local foot = vector.clamp(Vector3.new(0, pose.box.min.Y, 0), pose.box.min, pose.box.max)
	local held = foot + (opposite - foot) * vector.abs(side)

	return function(metres: number): (Changes, string)
		local factor, changes = pulled(length, metres) / length, {} :: Changes

		for path, values in lengths do
			changes[path] = {}
			for name, value in values do
				changes[path][name] = if type(value) == "number"
					then rounded(value * factor)
					else parts.length(value * factor)
			end
		end

		local moved = space3.at(pose.own, space3.place(pose.own, held * (1 - factor)))
		for name, value in parts.place(pose, moved) do
			changes[pose.node.path][name] = value
		end
		return changes, `× {format.number(math.round(factor * 100) / 100)}`
	end
end

local function partSizer(pose: parts.Pose, side: Vector): Sizer
	local size: Vector = shell.Get(pose.node.id, "Size")
	local length = (size * side).Magnitude

	return function(metres: number): (Changes, string)
		local wanted = pulled(length, metres)
		local shift = space3.outwards(pose.own, side) * (wanted - length) / 2
		local written = parts.place(pose, space3.at(pose.own, pose.own.Origin + shift))
		local keepsShape = Input.IsHeld("Shift") and length > 0

		written.Size =
			parts.length(if keepsShape then size * wanted / length else size + vector.abs(side) * (wanted - length))
		return { [pose.node.path] = written }, `{format.number(rounded(wanted))} m`
	end
end

local function lightSizer(pose: parts.Pose): Sizer
	local range = shell.Get(pose.node.id, "Range")

	return function(metres: number): (Changes, string)
		local wanted = rounded(pulled(range, metres))
		return { [pose.node.path] = { Range = wanted } }, `{format.number(wanted)} m`
	end
end

-- `side` is the direction of the face that is pulled, in the pose's own space.
function sizing.begin(pose: parts.Pose, side: Vector): Sizer
	return if parts.LIGHTS[pose.role]
		then lightSizer(pose)
		elseif scalesWhole(pose) then groupSizer(pose, side)
		else partSizer(pose, side)
end

return sizing
