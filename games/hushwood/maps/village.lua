--!strict
-- Tollen, where the game begins and ends.

local types = require("./types")

local village: types.Map = {
	music = "village",
	rows = {
		"TXPXTXTXTXTXTXTXPXTXTXTXTXTXTXTXPXTXPX",
		"XTXTXPXTXPXTXTXTXTXTXPXPXTXTXPXTXTXPXT",
		"PXTuToTuToTuTuToPuToPuToToPoToPuTuPuPX",
		"XT..............,....,,...'..',...'.oT",
		"Tu...,...,......,..,.....,.....,..b.PX",
		"XT,bb.....,...C'...,..C...'..,......uP",
		"Tu'b..'.XXXX....'XXX....,.XXXX..T.,.PX",
		"XP......XXXX.....XXX....T.XXXX....,'oP",
		"Tu...C.kXXXXXXXl.:::.l'...XXXXk.,...TX",
		"XP..,....::.XXX:::::::..,a.::.......oT",
		"To..'.,..::.,.:::::::::,,'.::.'...l.,.",
		"XT......::::::::::::::::::::::::::::::",
		"Tu..,.,.::::::::::::::::::::::::::::::",
		"XP,.T.'.h......:::::::.h.....h........",
		"Tu.....'....b..l.::.l............,..TX",
		"XT....~~~~~.,....::.,.XXXX..ffffff,.oP",
		"Po...~~~~~~~.C,.,::...XXXX..wwwwww..TX",
		"XP..~~~~~~~~~....::...XXXXk,........uT",
		"Pu,.'~~~~~~~.,.'.:::::::::,,wwwwww..TX",
		"XT....~~~~~..,.b..'.b...............oP",
		"Tu............,..,..................PX",
		"XTXPXTXTXTXPXPXPXPXTXTXPXPXTXPXPXTXTXT",
		"TXTXPXPXTXPXTXTXTXTXTXTXPXPXPXPXTXTXPX",
	},
	buildings = {
		{ cell = 0, foot = Vector2.new(10, 9), isLit = true },
		{ cell = 1, foot = Vector2.new(24, 18), isLit = true },
		{ cell = 2, foot = Vector2.new(28, 9), isLit = true },
		{ cell = 4, foot = Vector2.new(13.5, 10) },
		{ cell = 5, foot = Vector2.new(18.5, 8) },
	},
	fixtures = {
		bell = { kind = "bell", tile = Vector2.new(18, 7) },
		elder = { kind = "person", tile = Vector2.new(20, 9) },
		smith = { kind = "person", tile = Vector2.new(26, 9) },
		trader = { kind = "person", tile = Vector2.new(13, 10) },
		child = { kind = "person", tile = Vector2.new(11, 14) },
		villageSign = { kind = "sign", tile = Vector2.new(32, 10) },
		orchardChest = { kind = "chest", tile = Vector2.new(2, 3), coins = 12 },
	},
	exits = {
		{
			tiles = Rect.new(37, 10, 38, 14),
			to = "wood",
			arrival = Vector2.new(2, 21),
			backwards = Vector2.new(-1, 0),
			needs = "sword",
		},
	},
}

return village
