--!strict
-- One sitting of play: it runs the world, and stops it for scenes, menus and journeys.

local area = require("./world/area")
local audio = require("./audio")
local bag = require("./rules/bag")
local bagScreen = require("./screens/bag")
local controls = require("./controls")
local curtain = require("./screens/curtain")
local ending = require("./screens/ending")
local fixtures = require("./world/fixtures")
local foes = require("./world/foes")
local hero = require("./world/hero")
local hud = require("./screens/hud")
local maps = require("./maps")
local pause = require("./screens/pause")
local pickups = require("./world/pickups")
local progress = require("./rules/progress")
local remedies = require("./rules/remedies")
local scenes = require("./story/scenes")
local stage = require("./world/stage")

local BACKDROP_CENTRE = Vector2.new(14, 10)

local adventure = { isPlaying = false, isBusy = false }
local Left = Signal.new()

local function build(mapName: string): ()
	area.load(maps[mapName])
	fixtures.load()
	foes.load()
	pickups.clear()
end

local function arrive(mapName: string, position: Vector): ()
	build(mapName)
	hero.spawn(position)
	hud.announce(mapName)
	progress.place = { map = mapName, position = position }
end

local function travel(mapName: string, position: Vector): ()
	curtain.close()
	arrive(mapName, position)
	curtain.open()
end

local function save(): ()
	if adventure.isPlaying then
		progress.place.position = hero.position
		progress.save()
	end
end

local function leave(): ()
	save()
	curtain.close()
	adventure.isPlaying = false
end

-- Runs `scene` with the world stopped, unless it is stopped already, and then saves.
local function interrupt(scene: () -> ()): ()
	if adventure.isBusy or not adventure.isPlaying then
		return
	end

	adventure.isBusy = true
	hero.stand()
	hud.prompt(nil)
	task.spawn(function(): ()
		scene()
		save()
		adventure.isBusy = false

		if not adventure.isPlaying then
			Left:Fire()
		end
	end)
end

local function takeExit(exit: maps.Exit): ()
	if exit.needs and bag.count(exit.needs) == 0 then
		scenes.turnBack(exit.needs)
		hero.step(exit.backwards * 0.5)
	else
		travel(exit.to, exit.arrival)
	end
end

local function faint(): ()
	curtain.close()
	progress.coins:set(progress.coins:get() // 2)
	progress.health:set(remedies.fullHealth())
	arrive(progress.HOME.map, progress.HOME.position)
	curtain.open()
	scenes.wake()
end

local function endDuel(): ()
	progress.mark("kingBeaten")
	-- A last blow on both sides goes to the hero.
	progress.health:set(math.max(progress.health:get(), 1))
	travel("hollow", maps.hollow.fixtures.king.tile + Vector2.new(0.5, 2.2))
	scenes.makePeace()
end

local function interact(): ()
	local fixture = fixtures.inReach(hero.position)
	if not fixture then
		return
	end

	interrupt(function(): ()
		hero.face(fixture.position)
		fixtures.turn(fixture, hero.position)

		if scenes.play(fixture) == "ending" then
			ending()
			leave()
		end
	end)
end

controls.actions.talk.Began:Connect(interact)

controls.actions.attack.Began:Connect(function(): ()
	if adventure.isPlaying and not adventure.isBusy then
		hero.swing()
	end
end)

controls.actions.heal.Began:Connect(function(): ()
	if adventure.isPlaying and not adventure.isBusy then
		audio.play(if remedies.useBest() then "heal" else "deny")
	end
end)

controls.actions.bag.Began:Connect(function(): ()
	interrupt(bagScreen)
end)

controls.pause.Began:Connect(function(): ()
	interrupt(function(): ()
		if pause() == "leave" then
			leave()
		end
	end)
end)

hero.Swung:Connect(function(centre: Vector, damage: number): ()
	foes.strike(centre, damage)

	for _, position in area.cutBushes(centre) do
		pickups.rummage(position)
	end
end)

game.Closing:Connect(save)

-- The village as the last save left it, for the title screen to stand on.
function adventure.showBackdrop(): ()
	progress.load()
	build("village")
	stage.lookAt(BACKDROP_CENTRE)
end

-- Waits until the player leaves, and returns with the curtain closed.
function adventure.play(isNew: boolean): ()
	if isNew then
		progress.reset()
	end

	adventure.isPlaying = true
	hud.isShown:set(true)
	arrive(progress.place.map, progress.place.position)
	interrupt(function(): ()
		curtain.open()

		if isNew then
			scenes.opening()
		end
	end)

	Left:Wait()
	hud.isShown:set(false)
end

function adventure.update(dt: number): ()
	area.update()
	fixtures.update()

	if adventure.isBusy or not adventure.isPlaying then
		return
	end

	hero.update(dt)
	foes.update(dt)
	pickups.update(dt)
	hud.prompt(fixtures.inReach(hero.position))

	local exit = area.exitAt(hero.position)
	if foes.isKingBeaten() then
		interrupt(endDuel)
	elseif progress.health:get() == 0 then
		interrupt(faint)
	elseif exit then
		interrupt(function(): ()
			takeExit(exit)
		end)
	end
end

return adventure
