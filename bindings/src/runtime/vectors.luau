--!strict
-- Vector and colour constructors in Luau, which is several times as fast as calling into Rust. Missing or
-- invalid arguments fall back to Rust, for its defaults and its errors.

local native = require("./native")

local newVector2, newColor = native.Vector2.new, native.Color3.new

function native.Vector2.new(x: number?, y: number?): vector
	if type(x) == "number" and type(y) == "number" then
		return vector.create(x, y, 0)
	end
	return newVector2(x, y)
end

function native.Color3.new(red: number?, green: number?, blue: number?): vector
	if type(red) == "number" and type(green) == "number" and type(blue) == "number" then
		return vector.create(red, green, blue)
	end
	return newColor(red, green, blue)
end

return nil
