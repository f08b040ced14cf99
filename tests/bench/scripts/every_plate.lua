--!strict

local scene = require("./scene")

local isOdd = false

function Update(): ()
	isOdd = not isOdd
	local size = UDim2.fromOffset(if isOdd then 12 else 10, 6)

	for _, plate in scene.plates do
		plate.Size = size
	end
end
