--!strict
-- This player's weapons. A shot shows at once, and the server then says what it hit.

local controls = require("./controls")
local effects = require("./effects")
local events = require("../events")
local hands = require("./hands")
local rules = require("../rules")
local ui = require("@std/ui")
local view = require("./view")

local SWAP_SECONDS = 0.25

local me = Players.LocalPlayer
local gun = { weapon = ui.state("pistol"), loaded = ui.state(0), isReloading = ui.state(false) }
local magazines = rules.fullMagazines()
local readyAt, loweredUntil = 0, 0

local function lower(seconds: number): ()
	readyAt = math.max(readyAt, game.Time) + seconds
	loweredUntil = readyAt
end

local function draw(name: string): ()
	if name ~= gun.weapon:get() and rules.owned(me, name) > 0 then
		gun.weapon:set(name)
		events.Equip:FireServer(name)
		readyAt = math.max(readyAt, game.Time + SWAP_SECONDS)
		loweredUntil = readyAt
	end
end

local function drawNext(): ()
	local order = rules.WEAPON_ORDER
	local index = table.find(order, gun.weapon:get()) :: number
	for step = 1, #order - 1 do
		local name = order[(index + step - 1) % #order + 1]
		if rules.owned(me, name) > 0 then
			draw(name)
			return
		end
	end
end

local function reload(): ()
	local name = gun.weapon:get()
	if magazines[name] < rules.WEAPONS[name].magazine then
		local seconds = rules.reloadSeconds(me)
		magazines[name] = rules.WEAPONS[name].magazine
		gun.isReloading:set(true)
		lower(seconds)
		events.Reload:FireServer(name)
		Sound.Play("assets/sounds/reload.wav", { Pitch = 1.4 / seconds, Volume = 0.7 })
	end
end

local function shoot(character: Entity, dt: number): ()
	local name = gun.weapon:get()
	local weapon = rules.WEAPONS[name]
	local origin, direction = view.aim(character)
	magazines[name] -= 1
	-- A shot waits for a frame, and that wait is taken off the next, so the pace is the same at any frame rate.
	readyAt = math.max(readyAt, game.Time - dt) + weapon.interval
	events.Shoot:FireServer(name, origin, direction)

	effects.shot(character, name, origin, direction)
	hands.kick(weapon.kick)
	view.kick(weapon.kick)
	Input.Rumble(0.15 + weapon.kick / 5, 0.06)
end

local function isTriggerPulled(): boolean
	local trigger = if Input.IsTouch then controls.touchFire else controls.fire
	return trigger.Down or trigger.Pressed
end

local function operate(character: Entity, dt: number): ()
	if controls.throw.Pressed then
		if me.attr.grenades > 0 then
			events.Throw:FireServer(World.Camera.LookVector)
		else
			Sound.Play("assets/sounds/empty.wav")
		end
	end

	if controls.swap.Pressed then
		drawNext()
	end
	for index, name in rules.WEAPON_ORDER do
		if Input.KeyPressed(tostring(index)) then
			draw(name)
		end
	end

	if controls.reload.Pressed or magazines[gun.weapon:get()] == 0 then
		reload()
	elseif isTriggerPulled() and game.Time >= readyAt then
		shoot(character, dt)
	end
end

function gun.update(dt: number): ()
	if game.Time >= readyAt then
		gun.isReloading:set(false)
	end

	hands.update(dt, gun.weapon:get(), game.Time < loweredUntil - 0.12)
	if rules.isStanding(me) then
		operate(me.Character :: Entity, dt)
	end
	gun.loaded:set(magazines[gun.weapon:get()])
end

ui.watch(ui.attribute(me, "kit"), function(): ()
	magazines = rules.fullMagazines()
	gun.weapon:set("pistol")
end)

-- A weapon is drawn as soon as it is bought.
for _, name in rules.WEAPON_ORDER do
	ui.watch(ui.attribute(me, name), function(): ()
		draw(name)
	end)
end

return gun
