--!strict
-- The computer-run characters. They hesitate, get greedy and blunder, so that they can be beaten.

local field = require("./field")
local gust = require("./gust")
local islands = require("./islands")
local wardrobe = require("./wardrobe")

type Plan = { startsAt: number, stops: { Vector }, gustsAt: number }

local CAST = {
	{ name = "Pip", shirt = "#ff8a3d", greed = 0.9, temper = 0.1 },
	{ name = "Momo", shirt = "#ff7ac2", greed = 0.5, temper = 0.2 },
	{ name = "Bruno", shirt = "#22c3b5", greed = 0.3, temper = 0.7 },
	{ name = "Zuzu", shirt = "#9a6bff", greed = 0.7, temper = 0.3 },
}
local BLUNDER_CHANCE = 0.08
local GEM_DETOUR = 5
local FLAT = Vector3.new(1, 0, 1)

local rivals = {}
local characters: { Entity } = {}
local plans: { [Entity]: Plan } = {}

local function nearest(points: { Vector }, from: Vector): Vector
	local best = points[1]
	for _, point in points do
		if (point - from).Magnitude < (best - from).Magnitude then
			best = point
		end
	end
	return best
end

local function around(point: Vector): Vector
	local angle = math.random() * 2 * math.pi
	return point + Vector3.new(math.cos(angle), 0, math.sin(angle)) * 0.75
end

local function follow(character: Entity, plan: Plan): ()
	-- One who is out only watches, and an anchored character costs nothing to simulate.
	if character.attr.isOut then
		character.Anchored = true
		return
	end

	local stop = plan.stops[1]
	local way = if stop and game.Time >= plan.startsAt then (stop - character.Position) * FLAT else nil
	if way and way.Magnitude < 0.2 then
		table.remove(plan.stops, 1)
	end
	character.MoveDirection = if way then way.Unit else Vector3.zero

	if game.Time >= plan.gustsAt and #gust.targetsOf(character) > 0 then
		plan.gustsAt = math.huge
		gust.blow(character)
	end
end

function rivals.rest(): ()
	for _, character in characters do
		character.MoveDirection = Vector3.zero
	end
	table.clear(plans)
end

-- Adds or removes rivals until there are that many, and returns them.
function rivals.resize(count: number): { Entity }
	rivals.rest()
	while #characters > math.max(count, 0) do
		characters[#characters]:Destroy()
		table.remove(characters)
	end

	for index = #characters + 1, math.min(count, #CAST) do
		local character = Instance.new("Character", World)
		character.Name = CAST[index].name
		wardrobe.dress(character, CAST[index].shirt, index + 1)
		characters[index] = character
	end
	return characters
end

-- Between matches they wait on the arena, where the lobby can see them.
function rivals.lineUp(): ()
	for index, character in rivals.resize(#CAST) do
		field.remove(character)
		wardrobe.setHat(character, character.attr.hat)
		islands.stand(character, Vector3.new((index - 2.5) * 2.8, 0, 2.4 + index % 2 * 2.4))
		character.Anchored = true
	end
end

function rivals.react(safe: { Vector }, doomed: { Vector }, seconds: number): ()
	local gems = {}
	for index, gem in Tags.Find("Gem") do
		gems[index] = gem.Position
	end

	for index, character in characters do
		local stops, from = {}, character.Position
		local gem = nearest(gems, from)
		if math.random() < CAST[index].greed and (gem - from).Magnitude < GEM_DETOUR then
			table.insert(stops, gem)
			from = gem
		end
		table.insert(stops, around(nearest(if math.random() < BLUNDER_CHANCE then doomed else safe, from)))

		plans[character] = {
			startsAt = game.Time + 0.35 + math.random() * 0.45,
			stops = stops,
			-- Early enough that whoever is hit can run back.
			gustsAt = if math.random() < CAST[index].temper then game.Time + seconds - 1.3 else math.huge,
		}
	end
end

function rivals.steer(): ()
	for character, plan in plans do
		follow(character, plan)
	end
end

return rivals
