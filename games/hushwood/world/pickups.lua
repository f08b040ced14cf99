--!strict
-- Loot on the ground, which drifts to a hero who comes near.

local audio = require("../audio")
local bag = require("../rules/bag")
local hero = require("./hero")
local items = require("../rules/items")
local progress = require("../rules/progress")
local remedies = require("../rules/remedies")
local sheets = require("./sheets")
local stage = require("./stage")

type Pickup = { loot: string, position: Vector, age: number }

local CELLS: { [string]: number } = { coin = sheets.COIN, heart = sheets.EMPTY_HEART + 2 }
local BOUNCE_SECONDS, PULL_RANGE, PULL_SPEED = 0.4, 2.2, 7

local pickups = {}
local lying: { [Entity]: Pickup } = {}

function pickups.clear(): ()
	lying = {}
end

-- `loot` is "coin", "heart" or an item.
function pickups.drop(loot: string, near: Vector): ()
	local position = near + Vector2.new(math.random() - 0.5, math.random() - 0.5) * 0.8
	local sprite = stage.figure(sheets.items, CELLS[loot] or items[loot].cell, position)

	lying[sprite] = { loot = loot, position = position, age = 0 }
end

-- Drops whatever a bush was hiding.
function pickups.rummage(position: Vector): ()
	local luck = math.random()
	if luck < 0.75 then
		pickups.drop(if luck < 0.25 then "heart" else "coin", position)
	end
end

local function collect(loot: string): ()
	if loot == "coin" then
		progress.earn(1)
	elseif loot == "heart" then
		remedies.heal(2)
	else
		bag.add(loot, 1)
	end

	audio.play(if loot == "heart" then "heal" else "coin")
end

function pickups.update(dt: number): ()
	for sprite, pickup in lying do
		local gap = hero.position - pickup.position
		local hasLanded = pickup.age >= BOUNCE_SECONDS

		if not hasLanded then
			pickup.age = math.min(pickup.age + dt, BOUNCE_SECONDS)
		elseif gap.Magnitude < PULL_RANGE then
			pickup.position += gap.Unit * PULL_SPEED * dt
		end
		local bounce = Vector2.new(0, 0.6 * math.sin(pickup.age / BOUNCE_SECONDS * math.pi))
		sprite.Position = (pickup.position - bounce) * stage.TILE

		if hasLanded and gap.Magnitude < 0.4 then
			collect(pickup.loot)
			lying[sprite] = nil
			sprite:Destroy()
		end
	end
end

return pickups
