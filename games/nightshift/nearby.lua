--!strict

local REACH = 3.4

-- The gate or kiosk with that tag which a player is close enough to use. The server allows some `slack`, since a
-- client's character is a little ahead of its own.
return function(player: Entity, tag: "Locked" | "Kiosk", slack: number?): Entity?
	local character = player.Character
	if not character then
		return nil
	end

	for _, thing in Tags.Find(tag) do
		if (thing.WorldPosition - character.Position).Magnitude < REACH + (slack or 0) then
			return thing
		end
	end
	return nil
end
