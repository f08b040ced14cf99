--!strict
-- `game.Physics`.

local native = require("../../runtime/native")
local services = require("../../runtime/services")

local _, _, world = native.fixtures()

local function getGravity(): vector
	return world.Gravity
end

-- A number is a strength downwards, as Roblox has it.
local function setGravity(gravity: (vector | number)?): ()
	if not native.isServer then
		native.raise("Physics.Gravity can only be set in a server script, since physics runs there")
	end
	world.Gravity = if type(gravity) == "number" then vector.create(0, -gravity, 0) else gravity
end

local draft = services.drafts.Physics
draft.getters.Gravity, draft.setters.Gravity = getGravity, setGravity

return {}
