--!strict
-- Everything that fits in the bag. An item's name and description are "item.ID" and "about.ID" in locales.csv.

export type Item = {
	cell: number,
	price: number?, -- What the shop asks.
	worth: number?, -- What the shop pays.
	heals: number?, -- In half hearts.
	damage: number?,
	isUnique: boolean?,
}

local items: { [string]: Item } = {
	sword = { cell = 0, damage = 1 },
	steel = { cell = 1, damage = 2, price = 40, isUnique = true },
	bread = { cell = 2, heals = 2, price = 4, worth = 2 },
	tonic = { cell = 3, heals = 8, price = 10, worth = 5 },
	charm = { cell = 4, price = 25, isUnique = true },
	earmuffs = { cell = 5, price = 8, isUnique = true },
	jelly = { cell = 6, worth = 3 },
	pearl = { cell = 7, worth = 25 },
	glowcap = { cell = 8 },
	lantern = { cell = 9 },
	key = { cell = 10 },
	clapper = { cell = 11 },
}

return items
