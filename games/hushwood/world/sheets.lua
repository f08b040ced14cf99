--!strict
-- The sprite sheets, with the size of a cell in texels. game.toml has their columns and rows.

export type Sheet = { image: string, size: Vector }

local function sheet(name: string, width: number, height: number): Sheet
	return { image = `assets/{name}.png`, size = Vector2.new(width, height) }
end

return {
	bell = sheet("bell", 20, 20),
	buildings = sheet("buildings", 64, 80),
	creatures = sheet("creatures", 16, 16),
	effects = sheet("effects", 48, 48),
	items = sheet("items", 16, 16),
	people = sheet("people", 16, 24),
	props = sheet("props", 16, 32),
	tiles = sheet("tiles", 16, 16),
	toad = sheet("toad", 40, 40),
	trees = sheet("trees", 32, 44),

	COIN = 12,
	EMPTY_HEART = 13,
	BUBBLE = 16,
}
