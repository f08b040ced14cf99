--!strict

local arena = require("./arena")
local combat = require("./combat")
local events = require("../events")
local heroes = require("./heroes")
local night = require("./night")

night.makeCamp()

events.Join.OnServerEvent:Connect(heroes.join)
events.Leave.OnServerEvent:Connect(heroes.leave)
events.Swing.OnServerEvent:Connect(combat.swing)
events.Dash.OnServerEvent:Connect(combat.dash)

events.Replay.OnServerEvent:Connect(function(): ()
	if arena.status.isOver then
		night.makeCamp()
	end
end)

-- Only a sofa that has the game to itself can pause it.
events.Pause.OnServerEvent:Connect(function(_: Player, isPaused: boolean): ()
	game.TimeScale = if isPaused and #Players.All() == 1 then 0 else 1
end)

Players.PlayerAdded:Connect(function(): ()
	game.TimeScale = 1
end)

Players.PlayerRemoving:Connect(function(player: Player): ()
	game.TimeScale = 1
	heroes.leave(player)
end)

function Update(dt: number): ()
	if dt > 0 then
		night.update(dt)
	end
end
