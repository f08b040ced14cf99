--!strict
-- The three maps. Positions are in tiles from the top left, and world/legend.lua explains the rows.

local types = require("./types")

export type Exit = types.Exit
export type Fixture = types.Fixture
export type Building = types.Building
export type Map = types.Map

local maps: { [string]: Map } = {
	village = require("./village"),
	wood = require("./wood"),
	hollow = require("./hollow"),
}

return maps
