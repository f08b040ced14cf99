--!strict
-- The night's phases: camp, then fight and gifts by turns, and at last dawn or dark.

local altars = require("./altars")
local arena = require("./arena")
local combat = require("./combat")
local embers = require("./embers")
local fire = require("./fire")
local foes = require("./foes")
local heroes = require("./heroes")
local rules = require("../rules")
local shots = require("./shots")
local threats = require("./threats")
local waves = require("./waves")

local FIRST_FUEL, BURN_A_SECOND, BURN_FOR_EACH_FRIEND = 70, 1.3, 0.3
local GATHER_SECONDS = 0.8
-- Once one hero is in the ring or has chosen a gift, the others have this long, so that nobody can hold the night up.
local PATIENCE_SECONDS = 20
local BREATH_SECONDS = 1.5
-- The ending's buttons wait, so that a player who is still swinging does not press one.
local ENDING_SECONDS = 2.5

local status = arena.status
local night = {}
local timer = 0

local function enter(phase: string): ()
	status.phase, status.isOver, timer = phase, false, 0
end

local function destroyAll(tag: string): ()
	for _, sprite in Tags.Find(tag) do
		sprite:Destroy()
	end
end

local function clearField(): ()
	for _, foe in Tags.Find("Foe") do
		arena.show("slay", foe.Position)
		foes.remove(foe)
	end
	destroyAll("Orb")
end

function night.makeCamp(): ()
	clearField()
	destroyAll("Ember")
	for _, hero in heroes.all do
		heroes.reset(hero)
	end

	fire.add(FIRST_FUEL - fire.fuel)
	status.hour = 0
	enter("camp")
end

local function nextHour(): ()
	altars.withdraw()
	status.hour += 1
	waves.start(status.hour)
	enter("fight")
end

local function camp(dt: number): ()
	local gathered = {}
	for _, hero in heroes.all do
		hero.sprite.attr.progress = 0
		if (hero.sprite.Position - arena.hearth.Position).Magnitude < rules.HEARTH_RADIUS then
			table.insert(gathered, hero.sprite)
		end
	end

	local seconds = if #gathered == #heroes.all then GATHER_SECONDS else PATIENCE_SECONDS
	timer = if #gathered > 0 then timer + dt / seconds else 0
	for _, sprite in gathered do
		sprite.attr.progress = timer
	end
	if timer >= 1 then
		nextHour()
	end
end

local function winHour(): ()
	clearField()
	for _, hero in heroes.all do
		heroes.heal(hero, math.huge)
	end

	if status.hour == rules.HOURS then
		enter("dawn")
	else
		altars.offer()
		enter("gifts")
	end
end

local function fight(dt: number): ()
	fire.add(-(BURN_A_SECOND + BURN_FOR_EACH_FRIEND * (#heroes.all - 1)) * dt)
	foes.update(dt)
	combat.update(dt)
	threats.update()
	heroes.reviveFallen(dt)

	if fire.fuel == 0 then
		clearField()
		destroyAll("Ember")
		enter("dark")
	elseif waves.update(dt) then
		winHour()
	end
end

local function chooseGifts(dt: number): ()
	local waiting = altars.update(dt)
	if waiting == 0 then
		timer = math.max(timer, PATIENCE_SECONDS - BREATH_SECONDS)
	end
	if waiting < #heroes.all then
		timer += dt
	end
	if timer >= PATIENCE_SECONDS then
		nextHour()
	end
end

local function ending(dt: number): ()
	timer += dt
	status.isOver = timer >= ENDING_SECONDS
end

local PHASES: { [string]: (number) -> () } =
	{ camp = camp, fight = fight, gifts = chooseGifts, dawn = ending, dark = ending }

function night.update(dt: number): ()
	if #heroes.all == 0 and status.phase ~= "camp" then
		night.makeCamp()
	end

	shots.update()
	embers.update(dt)
	PHASES[status.phase](dt)
end

return night
