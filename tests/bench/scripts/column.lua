--!strict

local scene = require("./scene")

local isOdd = false

function Update(): ()
	isOdd = not isOdd
	scene.column.Size = UDim2.fromOffset(if isOdd then 1100 else 1200, 700)
end
