--!strict
-- The people and things that stay in one place, and that the hero can walk up to and use.

local animation = require("@std/animation")
local area = require("./area")
local grid = require("./grid")
local lighting = require("./lighting")
local maps = require("../maps")
local pose = require("./pose")
local progress = require("../rules/progress")
local sheets = require("./sheets")
local stage = require("./stage")

export type Fixture = { id: string, spec: maps.Fixture, position: Vector, sprite: Entity, glow: Entity? }

local PROP_CELLS: { [string]: number } = { sign = 10, chest = 11, glowcap = 13, gate = 14 }
local OPEN_CHEST = 12
local REACH = 1.55
local DOWN = Vector2.new(0, 1)

local fixtures = {}
local present: { [string]: Fixture } = {}

local function newSprite(id: string, kind: string, position: Vector): Entity
	if PROP_CELLS[kind] then
		return stage.figure(sheets.props, PROP_CELLS[kind], position)
	elseif kind == "bell" then
		local bell = stage.figure(sheets.bell, 0, position - Vector2.new(0, 3.075))
		bell.ZIndex, bell.AnchorPoint = 1, Vector2.new(0.5, 0.1)

		return bell
	elseif kind == "king" then
		local king = stage.figure(sheets.toad, 0, position)
		animation.play(animation.sprite(king, { From = 0, To = 1, Fps = 1.5 }), { Loops = 0 })

		return king
	end

	local person = stage.figure(sheets.people, 0, position)
	pose.show(person, id, DOWN, 0)

	return person
end

-- A chest stays, open. Anything else goes.
function fixtures.spend(fixture: Fixture): ()
	present[fixture.id] = nil

	if fixture.spec.kind == "chest" then
		fixture.sprite.Cell = OPEN_CHEST
		return
	end

	grid.setSolid(fixture.spec.tile, false)
	fixture.sprite:Destroy()
	if fixture.glow then
		fixture.glow:Destroy()
	end
end

function fixtures.load(): ()
	present = {}

	for id, spec in area.map.fixtures do
		local position = spec.tile + Vector2.new(0.5, 0.75)
		local fixture: Fixture =
			{ id = id, spec = spec, position = position, sprite = newSprite(id, spec.kind, position) }

		fixture.sprite.Name = id
		fixture.glow = if spec.kind == "glowcap" then lighting.glow(position, "#58f0e8", 3) else nil
		grid.setSolid(spec.tile, true)
		present[id] = fixture

		if progress.has(id) then
			fixtures.spend(fixture)
		end
	end
end

function fixtures.inReach(position: Vector): Fixture?
	local nearest, least = nil, REACH

	for _, fixture in present do
		local distance = (fixture.position - position).Magnitude
		if distance < least then
			nearest, least = fixture, distance
		end
	end

	return nearest
end

function fixtures.turn(fixture: Fixture, towards: Vector): ()
	if fixture.spec.kind == "person" then
		pose.show(fixture.sprite, fixture.id, pose.square(towards - fixture.position), 0)
	end
end

-- People bob a little, so that they do not look like furniture.
function fixtures.update(): ()
	for _, fixture in present do
		if fixture.spec.kind == "person" then
			local sag = (game.Time * 1.4 + fixture.position.X * 0.37) // 1 % 2
			fixture.sprite.Size = sheets.people.size - Vector2.new(0, sag)
		end
	end
end

return fixtures
