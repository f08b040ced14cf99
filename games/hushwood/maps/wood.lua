--!strict
-- The Hushwood, between the village and the cave.

local types = require("./types")

local wood: types.Map = {
	music = "wood",
	rows = {
		"PXPXPXPXPXOXOXPXPXTXPXT~~~PXTXOX#############XPX",
		"XPXOXPXOXTXPXTXPXTXPXPX~~~XPXPXP#############PXP",
		"PXTXPXTXPXPXPXPXPXPXPXP~~~TXTuTX#############XOX",
		"XTXPXPXPoTuTuPXPXPXPXOX~~~XOu.oT#############PXP",
		"PXPXToP'......OuPXPXTXO~~~T,....OX###::####XPXPX",
		"XOXPu....'...,'.oPXTXPX~~~..'.'..P...::....PuOXT",
		"TXTo....XXXX,....oTXTXP~~~..',.......::.'...,uOX",
		"XPXP....XXXX..b..TXPXOXT~~~...'s.....::......PXP",
		"OXP.b...XXXXk..b..PXOXPX~~~...','.o..::....b..PX",
		"XTXO.'.l'::......PXPXTXP~~~Ou,oP.''..::..s.'.PXP",
		"PXPu''.'.::'.'...oPXPXPX~~~XPXPu.,...::....'.oPX",
		"XPXPu....::.....uPoPXPXP~~~PXPXOuT...::...'OXPXP",
		"TXPXPXP..::.'.PuPo.oOoPX~~~XPuPu.uPo.::.TXOXPXPX",
		"XPXTXOXP.::.uPu.......oO~~XP.........::.uPXPXPXT",
		"TXPXPXTu.::'Po..s.'b.''u~~P.....O..b.::.TXPXOXPX",
		"XOXTXPoP'::.u..'.......,~~....s......::.uPXPXPXP",
		"PXOuT'...:::::::::::::::==:::::::::::::oPXPXPXOX",
		"XPu...,.':::::::::::::::==:::::::::::::.uPXTXPXT",
		"To...b...::.............~~......',...'.uPXOXPXPX",
		"',.,.....::...b.....s...~~...b....'....TXPXPXPXP",
		":::::::::::..,....O'.'.u~~~..'b''s.'...uPoOuPXPX",
		":::::::::::..Pu.......uP~~~P.'..........'.'.uPXT",
		".............oP''..uPXT~~~OXPXPo.uO..'..,....uPX",
		"XTu,..bb.......'...ToPX~~~XPXTXTXPu.'.....s.,.oP",
		"PXPXT......,'........uT~~~PXPXOXPXP'...s''....PX",
		"XOXPXPXPu'...s...s.b..u~~~XOXPXPXPu........'..oP",
		"PXPXTXTXPu,'..,.'....u~~~XPXPXPXOXPu..o...b'.uPX",
		"XPXTXPXPXOXP.....,.PXP~~~PXPXPXPXPXPo..'..,'uOXP",
		"PXOXPXPXTXOXPXPXOXOXPX~~~XPXPXPXPXPXPXPXTXPXOXOX",
		"XPXPXOXPXPXPXPXPXTXPXT~~~PXOXOXOXPXTXOXTXPXPXPXP",
	},
	buildings = {
		{ cell = 3, foot = Vector2.new(10, 9), isLit = true },
		{ cell = 6, foot = Vector2.new(38, 5) },
	},
	fixtures = {
		witch = { kind = "person", tile = Vector2.new(11, 9) },
		woodSign = { kind = "sign", tile = Vector2.new(8, 19) },
		southGlowcap = { kind = "glowcap", tile = Vector2.new(11, 26) },
		eastGlowcap = { kind = "glowcap", tile = Vector2.new(44, 24) },
		northGlowcap = { kind = "glowcap", tile = Vector2.new(28, 5) },
		riverChest = { kind = "chest", tile = Vector2.new(21, 25), item = "pearl" },
		cliffChest = { kind = "chest", tile = Vector2.new(44, 7), coins = 15 },
	},
	exits = {
		{
			tiles = Rect.new(0, 19, 1, 23),
			to = "village",
			arrival = Vector2.new(35.5, 12),
			backwards = Vector2.new(1, 0),
		},
		{
			tiles = Rect.new(37, 4, 39, 5.2),
			to = "hollow",
			arrival = Vector2.new(20, 29.5),
			backwards = Vector2.new(0, 1),
			needs = "lantern",
		},
	},
}

return wood
