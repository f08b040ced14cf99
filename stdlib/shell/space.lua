--!strict
-- The arithmetic of a 2D space, whose point (x, y) is at Origin + x * X + y * Y in the space round it.

local shell = require("@shell")

export type Space = shell.Space

local space = {}

-- The space of a sprite within its parent's.
function space.new(position: Vector, degrees: number, scale: Vector): Space
	local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
	return { Origin = position, X = Vector2.new(cos, sin) * scale.X, Y = Vector2.new(-sin, cos) * scale.Y }
end

-- Converts a distance out of the space.
function space.outwards(inner: Space, distance: Vector): Vector
	return inner.X * distance.X + inner.Y * distance.Y
end

-- Converts a distance into the space. One that is scaled to zero has no inverse, and gives zero.
function space.inwards(inner: Space, distance: Vector): Vector
	local area = vector.cross(inner.X, inner.Y).Z
	if area == 0 then
		return Vector2.zero
	end
	return Vector2.new(vector.cross(distance, inner.Y).Z, vector.cross(inner.X, distance).Z) / area
end

-- Converts a point out of the space.
function space.place(inner: Space, point: Vector): Vector
	return inner.Origin + space.outwards(inner, point)
end

-- The closed outline of a rectangle of the space.
function space.outline(inner: Space, rect: Rect): { Vector }
	local min, max = rect.Min, rect.Max
	local points = { min, Vector2.new(max.X, min.Y), max, Vector2.new(min.X, max.Y), min }

	for index, point in points do
		points[index] = space.place(inner, point)
	end
	return points
end

-- The upright box round some points, of which there must be one at least.
function space.boxRound(points: { Vector }): Rect
	local min, max = points[1], points[1]
	for _, point in points do
		min, max = vector.min(min, point), vector.max(max, point)
	end
	return Rect.new(min.X, min.Y, max.X, max.Y)
end

-- A closed diamond, which stands for the outline of something that has no size.
function space.diamond(centre: Vector, radius: number): { Vector }
	local across, down = Vector2.new(radius, 0), Vector2.new(0, radius)
	return { centre - down, centre + across, centre + down, centre - across, centre - down }
end

return space
