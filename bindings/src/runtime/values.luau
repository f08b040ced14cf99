--!strict
-- The globals that make values, and the members of Luau's own vector.

local native = require("./native")
local strict = require("./strict")

local methods = {}

function methods.Dot(self: vector, other: vector): number
	strict.check(other, "vector", "Dot")
	return vector.dot(self, other)
end

function methods.Cross(self: vector, other: vector): vector
	strict.check(other, "vector", "Cross")
	return vector.cross(self, other)
end

function methods.Lerp(self: vector, goal: vector, alpha: number): vector
	strict.check(goal, "vector", "Lerp")
	strict.check(alpha, "number", "Lerp")
	return self * (1 - alpha) + goal * alpha
end

local getters: { [string]: (vector) -> any } = { Magnitude = vector.magnitude }

-- A zero vector has no direction; zero is of more use to a game than NaN.
function getters.Unit(self: vector): vector
	return if self == vector.zero then self else vector.normalize(self)
end

function getters.X(self: vector): number
	return self.x
end

function getters.Y(self: vector): number
	return self.y
end

function getters.Z(self: vector): number
	return self.z
end

getters.x, getters.y, getters.z = getters.X, getters.Y, getters.Z
getters.R, getters.G, getters.B = getters.X, getters.Y, getters.Z

for name, method in methods :: any do
	getters[name] = function(): any
		return method
	end
end

native.setVectorMetatable(table.freeze({
	__metatable = "locked",
	__index = function(self: vector, key: string): any
		local get = getters[key] or strict.refuseMember("a vector", key, getters)
		return get(self)
	end,
	__newindex = function(): ()
		native.raise("a vector cannot be changed; make another with Vector2.new, Vector3.new or Color3.new")
	end,
}))

native.Vector2.zero, native.Vector2.one = vector.zero, vector.create(1, 1, 0)
native.Vector3.zero, native.Vector3.one = vector.zero, vector.one
native.Vector2.xAxis, native.Vector2.yAxis = vector.create(1, 0, 0), vector.create(0, 1, 0)
native.Vector3.xAxis, native.Vector3.yAxis = native.Vector2.xAxis, native.Vector2.yAxis
native.Vector3.zAxis = vector.create(0, 0, 1)

local values = {}

for _, name in { "Color3", "Rect", "UDim", "UDim2", "Vector2", "Vector3" } do
	values[name] = strict.seal(name, native[name])
end

return values
