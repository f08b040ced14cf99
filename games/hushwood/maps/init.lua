--!strict
-- The three maps. Positions are in tiles from the top left, and world/legend.lua explains the rows.

export type Exit = { tiles: Rect, to: string, arrival: Vector, backwards: Vector, needs: string? }
export type Fixture = { kind: string, tile: Vector, item: string?, coins: number? }
export type Building = { cell: number, foot: Vector, isLit: boolean? }
export type Map = {
	music: string,
	isUnderground: boolean?,
	rows: { string },
	buildings: { Building },
	fixtures: { [string]: Fixture },
	exits: { Exit },
}

local maps: { [string]: Map } = {
	village = require("./village"),
	wood = require("./wood"),
	hollow = require("./hollow"),
}

return maps
