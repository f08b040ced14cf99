--!strict

local status = assert(game.Overlay:FindFirstChild("Status", true))
local player = Players.LocalPlayer

function Update(): ()
	local health = if player.Character then player.Character.Health else 0

	status.Text = if health > 0 then `Health {health}   Score {player.attr.score or 0}` else "They got you."
end
