--!strict
-- What a map is made of.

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

return nil
