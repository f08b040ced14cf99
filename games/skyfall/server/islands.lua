--!strict
-- The ground of the lobby and the gallery. It is unseen, because each client draws islands over it.

local places = require("../places")

local HALF_HEIGHT = 0.95
local FACING_AWAY, FACING_CAMERA = Vector3.zero, Vector3.new(0, 180, 0)

local islands = {}

local function lay(prefab: string, top: Vector, width: number): ()
	local ground = Instance.new(prefab, World)
	ground.Shape, ground.Transparency = "Cylinder", 1
	ground.Position, ground.Size = top - Vector3.new(0, 0.5, 0), Vector3.new(width, 1, width)
end

local function move(character: Entity, feet: Vector, orientation: Vector): ()
	character.Position = feet + Vector3.new(0, HALF_HEIGHT, 0)
	character.Velocity, character.Orientation = Vector3.zero, orientation
end

function islands.build(): ()
	lay("SpawnLocation", places.LOBBY, places.LOBBY_WIDTH)
	lay("Part", places.GALLERY, places.GALLERY_WIDTH)
end

function islands.stand(character: Entity, feet: Vector): ()
	move(character, feet, FACING_CAMERA)
end

function islands.sendToLobby(character: Entity): ()
	character.Anchored = false
	move(character, places.LOBBY + Vector3.new(math.random() * 2 - 1, 0, math.random() - 1), FACING_AWAY)
end

-- Seats alternate between the two sides of the podium.
function islands.sendToGallery(character: Entity): ()
	local seat = character.attr.seat
	local side = if seat % 2 == 0 then 1 else -1
	islands.stand(character, places.GALLERY + Vector3.new(side * (3.3 + seat // 2 % 4 * 0.7), 0, 1.5))
end

return islands
