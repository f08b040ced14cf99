--!strict
-- The numbers of the game, which both sides know.

export type Weapon = {
	title: string,
	damage: number,
	pellets: number,
	-- The angle between the aim and the outermost pellets, in degrees.
	spread: number,
	interval: number,
	magazine: number,
	-- How far a shot lifts the aim, in degrees.
	kick: number,
}

-- A player's attribute of the same name counts how many they have. An item with no `yard` is at every kiosk.
export type Item = { name: string, title: string, detail: string, price: number, most: number, yard: string? }

local rules = {
	RANGE = 70,
	HEADSHOT = 2.5,
	GRENADE_INTERVAL = 0.8,
	REVIVE_SECONDS = 2.5,
	FIRST_REST_SECONDS = 5,
	REST_SECONDS = 14,
	LEADERS = 5,
	JACKETS = { "#94b8ff", "#ffb870", "#96e6ac", "#f0a8f8" },
	WEAPON_ORDER = { "pistol", "shotgun", "rifle" },
}

rules.WEAPONS = {
	pistol = { title = "Pistol", damage = 26, pellets = 1, spread = 0, interval = 0.24, magazine = 12, kick = 0.9 },
	shotgun = { title = "Shotgun", damage = 17, pellets = 8, spread = 3.6, interval = 0.75, magazine = 6, kick = 2.6 },
	rifle = { title = "Rifle", damage = 28, pellets = 1, spread = 0, interval = 0.1, magazine = 30, kick = 0.5 },
} :: { [string]: Weapon }

rules.ITEMS = {
	{ name = "shotgun", title = "Shotgun", detail = "Ends an argument at close range", price = 500, most = 1 },
	{ name = "grenades", title = "Grenade", detail = "Bounces, and spares guards", price = 100, most = 4 },
	{ name = "rifle", title = "Rifle", detail = "Ten rounds a second", price = 1200, most = 1, yard = "Stacks" },
	{
		name = "hands",
		title = "Quick hands",
		detail = "Reload a quarter faster",
		price = 400,
		most = 2,
		yard = "Stacks",
	},
	{ name = "vest", title = "Vest", detail = "50 more health", price = 600, most = 2, yard = "Depot" },
	{ name = "rounds", title = "Heavy rounds", detail = "30% more damage", price = 900, most = 5, yard = "Depot" },
} :: { Item }

function rules.owned(player: Entity, name: string): number
	return player.attr[name] or 0
end

function rules.reloadSeconds(player: Entity): number
	return 1.4 * 0.75 ^ rules.owned(player, "hands")
end

function rules.damageScale(player: Entity): number
	return 1 + 0.3 * rules.owned(player, "rounds")
end

function rules.maxHealth(player: Entity): number
	return 100 + 50 * rules.owned(player, "vest")
end

function rules.isSoldAt(item: Item, kiosk: Entity): boolean
	return item.yard == nil or item.yard == kiosk.attr.yard
end

function rules.isStanding(player: Entity): boolean
	return player.attr.isOnDuty == true and player.Character ~= nil and not player.attr.isDown
end

function rules.fullMagazines(): { [string]: number }
	local magazines = {}
	for name, weapon in rules.WEAPONS do
		magazines[name] = weapon.magazine
	end
	return magazines
end

return rules
