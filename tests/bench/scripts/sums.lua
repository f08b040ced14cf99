-- Arithmetic, which machine code runs several times as fast as Luau's interpreter.
function Update()
	local sum = 0
	for index = 1, 200000 do
		sum += math.sqrt(index) * 0.5 - index % 7
	end
	shared.sum = sum
end
