--!strict
-- What each character of a map's rows stands for.

local sheets = require("./sheets")

export type Entry = {
	surface: ("path" | "rock" | "water")?,
	isSolid: boolean?,
	sheet: sheets.Sheet?,
	cells: { number }?, -- One is picked by where the tile is.
	isFlat: boolean?, -- It lies under everyone's feet.
	isBush: boolean?,
	glow: { color: string, height: number }?,
	creature: string?,
}

local function tree(...: number): Entry
	return { isSolid = true, sheet = sheets.trees, cells = { ... } }
end

local function obstacle(cell: number, glow: { color: string, height: number }?): Entry
	return { isSolid = true, sheet = sheets.props, cells = { cell }, glow = glow }
end

local legend: { [string]: Entry } = {
	["."] = {},
	[":"] = { surface = "path" },
	["#"] = { surface = "rock", isSolid = true },
	["~"] = { surface = "water", isSolid = true },
	["="] = { surface = "water", sheet = sheets.props, cells = { 9 }, isFlat = true },
	[","] = { sheet = sheets.props, cells = { 3, 4 }, isFlat = true },
	["'"] = { sheet = sheets.props, cells = { 16 }, isFlat = true },
	["*"] = obstacle(8, { color = "#58c8ff", height = 0.5 }),
	["^"] = obstacle(17),

	X = { isSolid = true }, -- Under a building, or deep among the trees.
	T = tree(0, 0, 1),
	C = tree(2),
	P = tree(3, 4),
	O = tree(5),

	a = obstacle(15),
	b = { isSolid = true, sheet = sheets.props, cells = { 0 }, isBush = true },
	f = obstacle(2),
	k = obstacle(7),
	l = obstacle(6, { color = "#ffa040", height = 1.4 }),
	o = obstacle(1),
	u = obstacle(18),
	w = obstacle(5),

	h = { creature = "hen" },
	s = { creature = "slime" },
	v = { creature = "bat" },
}

return legend
