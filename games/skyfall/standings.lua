--!strict

local function isAhead(a: Entity, b: Entity): boolean
	if a.attr.score ~= b.attr.score then
		return a.attr.score > b.attr.score
	elseif a.attr.gems ~= b.attr.gems then
		return a.attr.gems > b.attr.gems
	end
	return a.attr.seat < b.attr.seat
end

-- Those of the characters who are in the match, best first. Gems settle a tie, and then who entered first.
return function(characters: { Entity }): { Entity }
	local ranked = {}
	for _, character in characters do
		if character:IsAlive() and character.attr.score then
			table.insert(ranked, character)
		end
	end
	table.sort(ranked, isAhead)
	return ranked
end
