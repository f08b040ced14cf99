--!strict
-- Colour conversions: hexadecimal and HSV.

local color = {}

function color.toHex(rgb: Vector): string
	local bytes = vector.floor(vector.clamp(rgb, Vector3.zero, Vector3.one) * 255 + Vector3.one / 2)
	return string.format("#%02x%02x%02x", bytes.X, bytes.Y, bytes.Z)
end

-- Converts RGB to HSV. Grey has no hue, and black no saturation either, so those are kept from `before`.
function color.toHSV(rgb: Vector, before: Vector): Vector
	local red, green, blue = rgb.X, rgb.Y, rgb.Z
	local value = math.max(red, green, blue)
	local chroma = value - math.min(red, green, blue)

	if chroma == 0 then
		return Vector3.new(before.X, if value == 0 then before.Y else 0, value)
	end

	local sextant = if value == red
		then (green - blue) / chroma
		elseif value == green then 2 + (blue - red) / chroma
		else 4 + (red - green) / chroma
	return Vector3.new(sextant / 6 % 1, chroma / value, value)
end

return color
