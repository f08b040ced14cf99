--!strict
-- Computes the fields that move, turn or resize a sprite, however it and its parent are turned and scaled.

local document = require("./document")
local shell = require("@shell")
local space = require("../space")
local world = require("./world")

type Fields = { [string]: any }

-- A snapshot of where a sprite is. It stays valid when the sprite's entity is replaced.
export type Pose = {
	path: string,
	position: Vector,
	rotation: number,
	scale: Vector,
	-- What it covers in its own space, and that space within its parent's and on the canvas.
	covers: Rect,
	own: space.Space,
	onCanvas: space.Space,
	-- The corner and size of the upright box round it, in its parent's space.
	corner: Vector,
	extent: Vector,
	-- The property that resizes it. A tile map's size is its level's, so it is scaled. A group has neither.
	sizedBy: ("Size" | "Scale")?,
	-- Converts a distance on the canvas to the parent's units.
	toParent: (Vector) -> Vector,
	-- Converts a point of the parent's space to the canvas.
	toCanvas: (Vector) -> Vector,
}

local posing = {}

-- Rounds to a number of steps in a unit that is finer than anyone can see, and keeps a file readable.
local function tidy(value: Vector, steps: number): Vector
	return Vector2.new(math.round(value.X * steps) / steps, math.round(value.Y * steps) / steps)
end

-- One number, where that serves for both axes.
local function asFactor(scale: Vector): number | Vector
	return if scale.X == scale.Y then math.round(scale.X * 10000) / 10000 else scale
end

-- Captures a sprite's pose. Returns nil for any other node.
function posing.pose(node: document.Node): Pose?
	local geometry = world.geometry(node)
	if not geometry then
		return nil
	end

	local position, rotation = shell.Get(node.id, "Position"), shell.Get(node.id, "Rotation")
	local scale = Vector2.one * shell.Get(node.id, "Scale")
	local own = space.new(position, rotation, scale)
	local box = space.boxRound(space.outline(own, geometry.Extent))

	return {
		path = node.path,
		position = position,
		rotation = rotation,
		scale = scale,
		covers = geometry.Extent,
		own = own,
		onCanvas = geometry.Own,
		corner = box.Min,
		extent = box.Max - box.Min,
		sizedBy = if world.isSizeless(geometry)
			then nil
			elseif document.componentsOf(node).Tiles then "Scale"
			else "Size",
		toParent = function(distance: Vector): Vector
			return space.inwards(geometry.Parent, distance)
		end,
		toCanvas = function(point: Vector): Vector
			return space.place(geometry.Parent, point)
		end,
	}
end

-- `by` is in the parent's units.
function posing.move(pose: Pose, by: Vector): Fields
	local to = tidy(pose.position + by, 100)
	return if to == tidy(pose.position, 100) then {} else { Position = to }
end

-- Moves a sprite by a distance on the canvas.
function posing.shift(pose: Pose, by: Vector): Fields
	return posing.move(pose, pose.toParent(by))
end

-- The rotation that a sprite has once a point of the canvas has been carried round it from `from` to `to`.
function posing.rotationAfter(pose: Pose, from: Vector, to: Vector): number
	local function bearing(point: Vector): number
		local arm = pose.toParent(point - pose.toCanvas(pose.position))
		return math.deg(math.atan2(arm.Y, arm.X))
	end
	return pose.rotation + bearing(to) - bearing(from)
end

-- The rotation is written as above −180 and up to 180 degrees.
function posing.turn(pose: Pose, degrees: number): Fields
	return if (degrees - pose.rotation) % 360 == 0 then {} else { Rotation = 180 - (180 - degrees) % 360 }
end

-- The fields that make a sprite look as it did under another parent. They cannot give it a slant, which a
-- parent that is both turned and unevenly scaled may.
function posing.restore(pose: Pose, old: Pose): Fields
	local fields = posing.shift(pose, old.onCanvas.Origin - pose.onCanvas.Origin)
	local x, y = pose.toParent(old.onCanvas.X), pose.toParent(old.onCanvas.Y)
	if vector.cross(x, y).Z == 0 then
		return fields
	end

	local across = vector.normalize(x) * math.sign(old.scale.X)
	local degrees = math.round(math.deg(math.atan2(across.Y, across.X)) * 100) / 100
	local scale = tidy(Vector2.new(vector.dot(across, x), vector.cross(across, y).Z), 10000)

	if math.abs((degrees - pose.rotation + 180) % 360 - 180) > 0.01 then
		fields.Rotation = degrees
	end
	if (scale - pose.scale).Magnitude > 0.001 then
		fields.Scale = asFactor(scale)
	end
	return fields
end

-- The point of a sprite's own space that is on `side`: −1, 0 or 1 on each axis.
function posing.pointOn(pose: Pose, side: Vector): Vector
	return pose.covers.Min + (pose.covers.Max - pose.covers.Min) * (side + Vector2.one) / 2
end

-- The fields that resize a sprite by dragging `side` a distance in its own units. The opposite side stays.
function posing.resize(pose: Pose, side: Vector, by: Vector, keepsShape: boolean): Fields
	local size = pose.covers.Max - pose.covers.Min

	-- A Size of zero means the image's own, so a sprite stops at a pixel.
	local wanted = vector.max(size + by * side, vector.min(size, Vector2.one))
	local ratio = Vector2.new(wanted.X / size.X, wanted.Y / size.Y)

	if keepsShape then
		local larger = if side.X == 0 then ratio.Y elseif side.Y == 0 then ratio.X else math.max(ratio.X, ratio.Y)
		ratio = Vector2.one * larger
	end
	if ratio == Vector2.one then
		return {}
	end

	-- Both Size and Scale stretch a sprite about its Position, which must then move to make up for it.
	local fixed = posing.pointOn(pose, -side)
	local fields = posing.move(pose, space.outwards(pose.own, fixed - fixed * ratio))

	if pose.sizedBy == "Size" then
		fields.Size = tidy(size * ratio, 100)
	else
		fields.Scale = asFactor(tidy(pose.scale * ratio, 10000))
	end
	return fields
end

return posing
