--!strict
-- Builds the world, and runs each tick of it.

local arena = require("./arena")
local field = require("./field")
local gems = require("./gems")
local islands = require("./islands")
local match = require("./match")
local podium = require("./podium")
local rivals = require("./rivals")

-- Far above World.FallLimit, so nobody dies and a character keeps its score.
local CATCH_HEIGHT = -9

local function catch(character: Entity?): ()
	if not character or character.Position.Y > CATCH_HEIGHT then
		return
	elseif character.attr.score then
		field.knockOut(character)
	else
		islands.sendToLobby(character)
	end
end

Physics.Gravity = 16
islands.build()
arena.build()
podium.build()
rivals.lineUp()

function Update(): ()
	match.endIfDeserted()
	rivals.steer()
	gems.collect()

	for _, character in field.all() do
		catch(character)
	end
	for _, player in Players.All() do
		catch(player.Character)
	end
end
