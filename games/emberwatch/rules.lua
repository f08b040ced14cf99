--!strict
-- The numbers that the server and the clients must agree on. Lengths are pixels, and times are seconds.

local rules = {
	MAX_HEROES = 4,
	HOURS = 6,
	MAX_FUEL = 100,
	LOW_FUEL = 25,
	BASE_HEARTS = 4,
	HEARTS_FOR_STOUT = 2,
	-- How near to the fire a hero lights it, or feeds it.
	HEARTH_RADIUS = 42,
	ALTAR_RADIUS = 18,
	DASH_SPEED = 290,
	DASH_SECONDS = 0.17,
	DASH_COOLDOWN = 0.8,
}

function rules.level(hero: Entity, gift: string): number
	return hero.attr[gift] or 0
end

function rules.speed(hero: Entity): number
	return 88 + 16 * rules.level(hero, "fleet")
end

function rules.reach(hero: Entity): number
	return 30 + 9 * rules.level(hero, "reach")
end

function rules.damage(hero: Entity): number
	return 2 + rules.level(hero, "keen")
end

function rules.swingSeconds(hero: Entity): number
	return 0.36 * 0.76 ^ rules.level(hero, "quick")
end

function rules.maxHearts(hero: Entity): number
	return rules.BASE_HEARTS + rules.HEARTS_FOR_STOUT * rules.level(hero, "stout")
end

function rules.isStanding(hero: Entity): boolean
	return hero.attr.hearts > 0
end

-- The foes and orbs that a swing meets: those in reach that are also in a like circle ahead, which makes an arc.
-- A client asks this of what it draws, and the server asks it again of what that player saw.
function rules.sweep(hero: Entity, origin: Vector, aim: Vector, seenBy: Player?): { Entity }
	local reach, options = rules.reach(hero), { AsSeenBy = seenBy }
	local _, inReach = Physics2D.OverlapCircle(origin, reach, options)
	local _, ahead = Physics2D.OverlapCircle(origin + aim * reach * 1.2, reach * 1.25, options)

	local struck = {}
	for _, sprite in inReach do
		if table.find(ahead, sprite) and (Tags.Has(sprite, "Foe") or Tags.Has(sprite, "Orb")) then
			table.insert(struck, sprite)
		end
	end
	return struck
end

return rules
