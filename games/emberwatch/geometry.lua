--!strict

local geometry = {}

-- A unit vector, even between two points that are the same.
function geometry.direction(from: Vector, to: Vector): Vector
	return if (to - from).Magnitude > 0.001 then (to - from).Unit else Vector2.xAxis
end

function geometry.fromAngle(radians: number): Vector
	return Vector2.new(math.cos(radians), math.sin(radians))
end

function geometry.angle(way: Vector): number
	return math.atan2(way.Y, way.X)
end

function geometry.nearest(sprites: { Entity }, point: Vector, within: number): Entity?
	local best: Entity? = nil
	for _, sprite in sprites do
		local distance = (sprite.Position - point).Magnitude
		if distance < within then
			best, within = sprite, distance
		end
	end
	return best
end

return geometry
