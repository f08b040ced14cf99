--!strict
-- Greets players, hears their requests, and runs each tick.

local events = require("../events")
local gates = require("./gates")
local grenades = require("./grenades")
local guards = require("./guards")
local rules = require("../rules")
local shift = require("./shift")
local shooting = require("./shooting")
local shop = require("./shop")

local function hasCharacter(player: Entity): boolean
	return player.Character ~= nil
end

local function onRequest(request: EventTable, isAllowed: (Entity) -> boolean, handle: (Entity, ...any) -> ()): ()
	request.OnServerEvent:Connect(function(player: Entity, ...: any): ()
		if isAllowed(player) then
			handle(player, ...)
		end
	end)
end

onRequest(events.Enter, hasCharacter, shift.enter)
onRequest(events.Leave, hasCharacter, shift.leave)
onRequest(events.Replay, hasCharacter, function(player: Entity): ()
	if player.attr.isOnDuty then
		shift.start()
	end
end)

onRequest(events.Shoot, rules.isStanding, shooting.shoot)
onRequest(events.Reload, hasCharacter, shooting.reload)
onRequest(events.Equip, hasCharacter, shooting.equip)
onRequest(events.Throw, rules.isStanding, grenades.throw)
onRequest(events.OpenGate, rules.isStanding, gates.open)
onRequest(events.Buy, rules.isStanding, shop.buy)

-- Only a player who has the game to themselves can pause it.
events.Pause.OnServerEvent:Connect(function(_: Entity, isPaused: boolean): ()
	game.TimeScale = if isPaused and #Players.All() == 1 then 0 else 1
end)

Players.PlayerAdded:Connect(function(player: Entity): ()
	game.TimeScale = 1
	player.attr.seat = guards.freeSeat()
end)

Players.PlayerRemoving:Connect(function(player: Entity): ()
	game.TimeScale = 1
	shooting.forget(player)
end)

Players.CharacterAdded:Connect(guards.dress)

-- Only a living foe blocks a guard. Foes steer round one another by themselves.
World.CharacterCollision = true
for _, pair in
	{ { "Guard", "Guard" }, { "Guard", "Grenade" }, { "Guard", "Corpse" }, { "Foe", "Foe" }, { "Foe", "Corpse" } }
do
	Physics.SetCollisionRule(pair[1], pair[2], false)
end

World.Panorama = "assets/sky.png"
World.SunDirection, World.SunColor = Vector3.new(0.45, 0.5, -0.74), Color3.new(0.3, 0.37, 0.55)
World.AmbientColor = Color3.new(0.27, 0.31, 0.43)
World.FogColor, World.FogStart, World.FogEnd = "#141d30", 8, 75

function Update(dt: number): ()
	guards.update(dt)
	shift.update()
end
