--!strict
-- Walks the hero about with the stick, and fights what is in the way. It reads the world, and never writes it.

local adventure = require("../adventure")
local area = require("../world/area")
local bestiary = require("../world/bestiary")
local fixtures = require("../world/fixtures")
local foes = require("../world/foes")
local grid = require("../world/grid")
local hero = require("../world/hero")
local maps = require("../maps")
local pad = require("./pad")
local progress = require("../rules/progress")

local ROAD = { maps.village, maps.wood, maps.hollow }
local SIDES = { Vector2.new(1, 0), Vector2.new(-1, 0), Vector2.new(0, 1), Vector2.new(0, -1) }
local MIDDLE = Vector2.new(0.5, 0.5)

local walker = {}

local function tileOf(position: Vector): Vector
	return Vector2.new(position.X // 1, position.Y // 1)
end

-- For each tile that leads to `goal`, the next one on the shortest way.
local function routesTo(goal: Vector): { [Vector]: Vector }
	local routes, queue = { [goal] = goal }, { goal }

	for _, tile in ipairs(queue) do
		for _, side in SIDES do
			local neighbour = tile + side
			if not routes[neighbour] and not grid.isSolid(neighbour.X, neighbour.Y) then
				routes[neighbour] = tile
				table.insert(queue, neighbour)
			end
		end
	end

	return routes
end

local function push(direction: Vector): ()
	test.stick(direction.Unit.X, -direction.Unit.Y)
end

-- Swings at a creature that is in reach, and says whether there was one.
local function defend(): boolean
	for _, creature in foes.all do
		local kind, gap = bestiary[creature.kind], creature.position - hero.position

		if kind.damage > 0 and creature.height == 0 and gap.Magnitude < kind.radius + 1.2 then
			push(gap)
			test.stick(0, 0)
			test.key(if progress.health:get() <= 2 and math.random() < 0.5 then "PadR1" else "PadWest")
			return true
		end
	end

	return false
end

-- Stops early if a scene begins.
local function walk(goal: Vector, hasArrived: () -> boolean): ()
	local routes = routesTo(goal)

	pad.repeatUntil(`walking to {goal}`, function(): boolean
		return adventure.isBusy or hasArrived()
	end, function(): ()
		if defend() then
			return
		end

		-- A blow can knock the hero to where a bush stood when the routes were found.
		local tile = tileOf(hero.position)
		routes = if routes[tile] then routes else routesTo(goal)
		push(routes[tile] + MIDDLE - hero.position)
	end)
	test.stick(0, 0)
end

local function placeOf(id: string): number
	for index, map in ROAD do
		if map.fixtures[id] then
			return index
		end
	end

	error(`no map has {id}`)
end

local function leaveFor(map: maps.Map): ()
	for _, exit in area.map.exits do
		if maps[exit.to] == map then
			walk(exit.tiles.Min + Vector2.new(0, if exit.tiles.Height > 2 then 1 else 0), function(): boolean
				return false
			end)
			pad.listen()
			return
		end
	end
end

-- Goes to a fixture on any map. Fainting on the way only makes the walk longer.
function walker.approach(id: string): ()
	local function isInReach(): boolean
		local fixture = fixtures.inReach(hero.position)

		return not adventure.isBusy and fixture ~= nil and fixture.id == id
	end

	pad.repeatUntil(`reaching {id}`, isInReach, function(): ()
		local here, there = table.find(ROAD, area.map), placeOf(id)

		if here == there then
			walk(area.map.fixtures[id].tile, isInReach)
			pad.listen()
		else
			leaveFor(ROAD[here + math.sign(there - here)])
		end
	end)
end

function walker.use(id: string): ()
	walker.approach(id)
	test.key("PadSouth")
	pad.listen()
end

-- Fights until the king or the hero falls: it sidesteps each leap, and closes in between them.
function walker.duel(): ()
	local king = foes.all[#foes.all]
	local throne = king.position

	pad.repeatUntil("the duel", function(): boolean
		return adventure.isBusy
	end, function(): ()
		if king.phase == "leap" then
			local aside = Vector2.new(-king.velocity.Y, king.velocity.X)
			push(if aside:Dot(throne + Vector2.new(0, 1) - hero.position) > -4 then aside else -aside)
		elseif not defend() then
			push(king.position - hero.position)
		end
	end)

	test.stick(0, 0)
	pad.listen()
end

return walker
