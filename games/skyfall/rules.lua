--!strict
-- The numbers of the game, which both sides know.

export type Wave = { seconds: number, safeTiles: number }

return {
	ROUNDS = 3,
	-- Computer-run rivals make the field up to this many.
	FIELD_SIZE = 5,
	POINTS = { wave = 1, gem = 2, round = 5 },
	GUST_COOLDOWN = 3,
	WAVES = {
		{ seconds = 3.2, safeTiles = 6 },
		{ seconds = 2.7, safeTiles = 4 },
		{ seconds = 2.3, safeTiles = 3 },
		{ seconds = 2, safeTiles = 2 },
		{ seconds = 1.8, safeTiles = 1 },
	} :: { Wave },
	-- In the order of the symbols in the sheets, which tell the tiles apart without their colour.
	COLORS = {
		{ name = "color.red", tint = "#ff6478" },
		{ name = "color.yellow", tint = "#ffd23f" },
		{ name = "color.green", tint = "#4fdc8b" },
		{ name = "color.blue", tint = "#48adff" },
		{ name = "color.purple", tint = "#b98aff" },
	},
}
