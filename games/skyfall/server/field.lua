--!strict
-- Who is in the match. It is all kept on the characters, so one who disconnects leaves nothing behind.

local effects = require("./effects")
local islands = require("./islands")

-- A character whose middle is lower has its feet well under the floor.
local FALLING_HEIGHT = 0.7

local field = {}
local lastSeat = 0

function field.all(): { Entity }
	return Tags.Find("Contestant")
end

function field.standing(): { Entity }
	return Tags.Find("Standing")
end

function field.isAnyoneFalling(): boolean
	for _, character in field.standing() do
		if character.Velocity.Y < 0 and character.Position.Y < FALLING_HEIGHT then
			return true
		end
	end
	return false
end

function field.setStanding(character: Entity, isStanding: boolean): ()
	character.attr.isOut = not isStanding
	if isStanding then
		Tags.Add(character, "Standing")
	else
		Tags.Remove(character, "Standing")
	end
end

-- A newcomer watches from the gallery until the next round.
function field.add(character: Entity): ()
	lastSeat += 1
	character.attr.seat, character.attr.score, character.attr.gems = lastSeat, 0, 0
	Tags.Add(character, "Contestant")
	field.setStanding(character, false)
	islands.sendToGallery(character)
end

function field.remove(character: Entity): ()
	character.attr.score, character.attr.isOut = nil, nil
	Tags.Remove(character, "Contestant")
	Tags.Remove(character, "Standing")
end

function field.knockOut(character: Entity): ()
	effects.sound("fall", character.Position)
	field.setStanding(character, false)
	islands.sendToGallery(character)
end

return field
