--!strict
-- 1,000 anchored parts that a script moves on every tick.

local probe = require("./probe")

local parts = {}
for index = 1, 1000 do
	parts[index] = Instance.new("Part", World)
	parts[index].attr.index = index
	Tags.Add(parts[index], "Orbiting")
end

function Update(): ()
	for index, part in parts do
		part.Position = probe.orbit(index, game.Time)
	end
end
