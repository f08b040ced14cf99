--!strict

local scene = require("./scene")

local isOdd = false

function Update(): ()
	isOdd = not isOdd
	scene.plates[1].Size = UDim2.fromOffset(if isOdd then 12 else 10, 6)
end
