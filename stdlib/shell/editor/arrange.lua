--!strict
-- Computes the fields that move, resize or re-anchor a node, whatever its current anchor.

local document = require("./document")
local shell = require("@shell")

export type Fields = { [string]: any }

-- A snapshot of a node's layout, in its parent's units.
-- It stays valid when the node's entity is replaced.
export type Pose = {
	path: string,
	position: UDim2,
	size: UDim2,
	pivot: Vector,
	modes: { string },
	-- Whether each axis's size mode is set explicitly. A prefab's default mode ends when Size is written.
	hasOwnMode: { boolean },
	-- The node's top left corner in the parent's content box, its size, and that box's size.
	corner: Vector,
	extent: Vector,
	room: Vector,
	isArranged: boolean,
	-- Convert a distance on the canvas to the parent's units, and to the node's own.
	toParent: (Vector) -> Vector,
	toOwn: (Vector) -> Vector,
	-- Converts a point in the parent's content box to the canvas.
	toCanvas: (Vector) -> Vector,
}

local AXES = { "X", "Y" }

local arrange = {}

local function along(vector: any, axis: number): any
	return vector[AXES[axis]]
end

-- Rounds to a hundredth, which is finer than anyone can see and keeps a file readable.
local function tidy(number: number): number
	return math.round(number * 100) / 100
end

-- The node must have a geometry, or `convert` gives nil.
local function affine(convert: (number, Vector) -> Vector?, id: number): ((Vector) -> Vector, Vector)
	local origin = convert(id, Vector2.zero) :: Vector
	local x = (convert(id, Vector2.new(1024, 0)) :: Vector - origin) / 1024
	local y = (convert(id, Vector2.new(0, 1024)) :: Vector - origin) / 1024

	-- A node scaled to zero has no inverse transform, so a non-finite result becomes zero.
	return function(distance: Vector): Vector
		local result = x * distance.X + y * distance.Y
		return if result == result and result.Magnitude < math.huge then result else Vector2.zero
	end,
		origin
end

-- Captures a node's pose. Returns nil for a hidden node or a root.
function arrange.pose(node: document.Node): Pose?
	local id, parent = node.id, shell.Parent(node.id)
	local own, outer = shell.Geometry(id), parent and shell.Geometry(parent)
	if not parent or not own or not outer or document.isRoot(node) then
		return nil
	end

	local outwards, origin = affine(shell.ToWindow, parent)
	return {
		path = node.path,
		position = shell.Get(id, "Position"),
		size = shell.Get(id, "Size"),
		pivot = shell.Get(id, "AnchorPoint"),
		modes = { shell.Get(id, "SizeModeX"), shell.Get(id, "SizeModeY") },
		hasOwnMode = { shell.Source(id, "SizeModeX") == "Script", shell.Source(id, "SizeModeY") == "Script" },
		corner = own.Position - outer.Content.Min,
		extent = own.Size,
		room = outer.Content.Max - outer.Content.Min,
		isArranged = own.IsArranged,
		toParent = (affine(shell.ToLocal, parent)),
		toOwn = (affine(shell.ToLocal, id)),
		toCanvas = function(point: Vector): Vector
			return origin + outwards(point + outer.Content.Min)
		end,
	}
end

function arrange.shifted(value: UDim2, by: Vector): UDim2
	local function shift(length: UDim, pixels: number): UDim
		return UDim.new(length.Scale, if pixels == 0 then length.Offset else tidy(length.Offset + pixels))
	end
	return UDim2.new(shift(value.X, by.X), shift(value.Y, by.Y))
end

function arrange.move(pose: Pose, by: Vector): Fields
	return if by == Vector2.zero then {} else { Position = arrange.shifted(pose.position, by) }
end

-- An axis's current length. Writing Size stops a label or button fitting on both axes, so both need one.
local function pinned(pose: Pose, axis: number): UDim
	return if pose.modes[axis] == "Fixed"
		then along(pose.size, axis)
		else UDim.new(0, math.ceil(along(pose.extent, axis) - 0.01))
end

-- Adds Size to `fields`, and sets each `changed` axis to Fixed if its own size mode would override that.
local function withSize(pose: Pose, fields: Fields, lengths: { UDim }, changed: { boolean }): Fields
	fields.Size = UDim2.new(lengths[1], lengths[2])

	for axis, name in AXES do
		if changed[axis] and pose.modes[axis] ~= "Fixed" and pose.hasOwnMode[axis] then
			fields["SizeMode" .. name] = "Fixed"
		end
	end
	return fields
end

-- The fields that resize a node. `side` is the dragged edge on each axis: −1, 0 or 1.
-- The opposite edge stays.
function arrange.resize(pose: Pose, side: Vector, by: Vector): Fields
	local growth = vector.max(by * side, -vector.floor(pose.extent))
	if growth == Vector2.zero then
		return {}
	end

	local lengths = {}
	for axis in AXES do
		lengths[axis] = pinned(pose, axis) + UDim.new(0, along(growth, axis))
	end

	local shift = growth * (pose.pivot + vector.min(side, Vector2.zero))
	local fields = if pose.isArranged then {} else arrange.move(pose, shift)
	return withSize(pose, fields, lengths, { side.X ~= 0, side.Y ~= 0 })
end

-- The fields that re-anchor a node without moving it. Each of `anchors` is a fraction of the parent,
-- "Stretch", or nil to leave that axis. AnchorPoint follows the anchor, unless `keepsPivot` is set.
function arrange.anchor(pose: Pose, anchors: { any }, keepsPivot: boolean?): Fields
	local positions, pivots, lengths, changed = {}, {}, {}, {}

	for axis in AXES do
		local anchor, length = anchors[axis], pinned(pose, axis)
		local corner, extent, room = along(pose.corner, axis), along(pose.extent, axis), along(pose.room, axis)
		local share = if anchor == "Stretch" then 0 else anchor

		if anchor == "Stretch" then
			length, changed[axis] = UDim.new(1, tidy(extent - room)), true
		elseif anchor and length.Scale ~= 0 and not keepsPivot then
			length, changed[axis] = UDim.new(0, tidy(extent)), true
		end

		pivots[axis], lengths[axis] = if share and not keepsPivot then share else along(pose.pivot, axis), length
		positions[axis] = if share
			then UDim.new(share, tidy(corner + extent * pivots[axis] - room * share))
			else along(pose.position, axis)
	end

	local pivot = Vector2.new(pivots[1], pivots[2])
	local fields =
		{ Position = UDim2.new(positions[1], positions[2]), AnchorPoint = if pivot ~= pose.pivot then pivot else nil }
	return if next(changed) then withSize(pose, fields, lengths, changed) else fields
end

return arrange
