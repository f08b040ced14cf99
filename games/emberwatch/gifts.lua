--!strict
-- The upgrades, in the order of assets/icons.png. A hero's level in each is its attribute of that key.

export type Gift = { key: string, name: string, text: string }

local gifts: { Gift } = {
	{ key = "keen", name = "Keen Edge", text = "Swings hit harder" },
	{ key = "reach", name = "Long Flame", text = "Swings reach farther" },
	{ key = "quick", name = "Quick Hands", text = "Swing much faster" },
	{ key = "stout", name = "Stout Heart", text = "Two more hearts" },
	{ key = "fleet", name = "Fleet Foot", text = "Run faster, and gather from afar" },
	{ key = "comet", name = "Comet", text = "Your dash burns all in its way" },
	{ key = "flare", name = "Flare", text = "Each swing throws a fireball" },
	{ key = "burst", name = "Wildfire", text = "Foes that you slay explode" },
	{ key = "sentry", name = "Angry Hearth", text = "The fire shoots at foes" },
}

return gifts
