--!strict
-- The arithmetic of a 3D space, whose point (x, y, z) is at Origin + x * X + y * Y + z * Z. The axes are unit long.

local shell = require("@shell")

export type Space = shell.Space3
export type Box = { min: Vector, max: Vector }

local X, Y, Z = Vector3.new(1, 0, 0), Vector3.new(0, 1, 0), Vector3.new(0, 0, 1)

local space3 = { WORLD = { Origin = Vector3.zero, X = X, Y = Y, Z = Z } :: Space, AXES = { X, Y, Z } }

-- Converts a direction out of the space.
function space3.outwards(inner: Space, direction: Vector): Vector
	return inner.X * direction.X + inner.Y * direction.Y + inner.Z * direction.Z
end

-- Converts a direction into the space.
function space3.inwards(inner: Space, direction: Vector): Vector
	return Vector3.new(vector.dot(direction, inner.X), vector.dot(direction, inner.Y), vector.dot(direction, inner.Z))
end

-- Converts a point out of the space.
function space3.place(inner: Space, point: Vector): Vector
	return inner.Origin + space3.outwards(inner, point)
end

-- Converts a point into the space.
function space3.locate(inner: Space, point: Vector): Vector
	return space3.inwards(inner, point - inner.Origin)
end

function space3.at(inner: Space, origin: Vector): Space
	return { Origin = origin, X = inner.X, Y = inner.Y, Z = inner.Z }
end

-- The space after a turn about a line through `pivot`, anticlockwise as seen from the tip of `axis`.
function space3.turned(inner: Space, pivot: Vector, axis: Vector, degrees: number): Space
	local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))

	local function turn(arm: Vector): Vector
		return arm * cos + vector.cross(axis, arm) * sin + axis * vector.dot(axis, arm) * (1 - cos)
	end
	return { Origin = pivot + turn(inner.Origin - pivot), X = turn(inner.X), Y = turn(inner.Y), Z = turn(inner.Z) }
end

-- The Orientation that a space has when it is measured from `outer`.
function space3.orientation(inner: Space, outer: Space): Vector
	local x, y, z = space3.inwards(outer, inner.X), space3.inwards(outer, inner.Y), space3.inwards(outer, inner.Z)
	local level = math.sqrt(z.X * z.X + z.Z * z.Z)
	local pitch = math.atan2(-z.Y, level)

	-- Facing straight up or down, the turns about Y and Z are the same turn.
	if level < 1e-4 then
		return Vector3.new(pitch, math.atan2(-x.Z, x.X), 0) * math.deg(1)
	end
	return Vector3.new(pitch, math.atan2(z.X, z.Z), math.atan2(x.Y, y.Y)) * math.deg(1)
end

-- The corners of a box of the space. Bits 0, 1 and 2 of one less than the index say which are at the far X, Y and Z.
function space3.corners(inner: Space, box: Box): { Vector }
	local corners = {}
	for bits = 0, 7 do
		local far = Vector3.new(bits % 2, bits // 2 % 2, bits // 4)
		corners[bits + 1] = space3.place(inner, box.min + (box.max - box.min) * far)
	end
	return corners
end

-- Two unit directions that are square to a unit `axis` and to each other.
function space3.across(axis: Vector): (Vector, Vector)
	local first = vector.normalize(vector.cross(axis, if math.abs(axis.Y) < 0.9 then Y else X))
	return first, vector.cross(axis, first)
end

function space3.circle(centre: Vector, axis: Vector, radius: number): { Vector }
	local points, first, second = {}, space3.across(axis)
	for step = 0, 48 do
		local angle = step / 24 * math.pi
		points[step + 1] = centre + (first * math.cos(angle) + second * math.sin(angle)) * radius
	end
	return points
end

-- Where a ray meets a plane, or nil if it runs along it or away from it.
function space3.meetPlane(origin: Vector, direction: Vector, point: Vector, normal: Vector): Vector?
	local slope = vector.dot(direction, normal)
	local distance = vector.dot(point - origin, normal) / slope
	return if math.abs(slope) > 0.01 and distance > 0 then origin + direction * distance else nil
end

-- How far along a line a ray passes closest to it, or nil if that is behind the ray or the two are parallel.
function space3.meetLine(origin: Vector, direction: Vector, point: Vector, axis: Vector): number?
	local gap, slope = origin - point, vector.dot(direction, axis)
	local along = (vector.dot(gap, axis) - slope * vector.dot(gap, direction)) / (1 - slope * slope)
	local isAhead = vector.dot(axis * along - gap, direction) > 0

	return if math.abs(slope) < 0.9999 and isAhead then along else nil
end

-- Rounds each part of a vector to a multiple of `step`.
function space3.round(value: Vector, step: number): Vector
	local steps = vector.floor(value / step + Vector3.one / 2)
	return Vector3.new(steps.X * step, steps.Y * step, steps.Z * step)
end

return space3
