--!strict
-- Where a shot goes. The pattern is fixed, so a client draws the same pellets that the server judges.

local rules = require("./rules")

export type Pellet = { to: Vector, normal: Vector?, foe: Entity?, isHeadshot: boolean }

local EYE_HEIGHT = 0.65
local GOLDEN_ANGLE = 2.4

local ballistics = {}

function ballistics.eyesAbove(centre: Vector): Vector
	return centre + Vector3.yAxis * EYE_HEIGHT
end

-- Pellets lie on a spiral round the aim, which covers its cone evenly.
local function pelletDirection(weapon: rules.Weapon, aim: Vector, index: number): Vector
	local right = aim:Cross(Vector3.yAxis).Unit
	local up = right:Cross(aim)
	local radius = math.tan(math.rad(weapon.spread)) * math.sqrt((index - 1) / weapon.pellets)
	local angle = index * GOLDEN_ANGLE

	return (aim + (right * math.cos(angle) + up * math.sin(angle)) * radius).Unit
end

-- Shots pass through guards. The server gives `seenBy`, to meet foes where that player saw them.
function ballistics.trace(weapon: rules.Weapon, origin: Vector, aim: Vector, seenBy: Entity?): { Pellet }
	local options = { Ignore = Tags.Find("Guard"), AsSeenBy = seenBy }
	local pellets: { Pellet } = {}

	for index = 1, weapon.pellets do
		local reach = pelletDirection(weapon, aim, index) * rules.RANGE
		local hit = Physics.Raycast(origin, reach, options)
		if hit then
			local foe = if Tags.Has(hit.Entity, "Foe") then hit.Entity else nil
			local isHeadshot = hit.Limb ~= nil and hit.Limb.Name == "Head"
			pellets[index] = { to = hit.Position, normal = hit.Normal, foe = foe, isHeadshot = isHeadshot }
		else
			pellets[index] = { to = origin + reach, isHeadshot = false }
		end
	end
	return pellets
end

return ballistics
