--!strict
-- The fire's fuel.

local arena = require("./arena")
local rules = require("../rules")

local fire = { fuel = 0 }

function fire.add(amount: number): ()
	fire.fuel = math.clamp(fire.fuel + amount, 0, rules.MAX_FUEL)
	arena.status.fuel = math.ceil(fire.fuel)
end

function fire.bite(amount: number): ()
	fire.add(-amount)
	arena.show("bite", arena.hearth.Position)
end

return fire
