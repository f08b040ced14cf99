--!strict

local Leaderboard = require("./leaderboard")
local events = require("../../events")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local settings = require("../settings")
local ui = require("@std/ui")

local function Report(player: Entity): Entity
	return ui.Row({
		Spacing = 14,
		parts.Label(
			"Body",
			player.Name,
			{ TextColor3 = rules.JACKETS[player.attr.seat], Bold = true, NoTranslate = true }
		),
		parts.Label("Body", `Kills {player.attr.kills}    Headshots {player.attr.headshots}`),
	})
end

return function(): Entity
	local reports = {}
	for _, player in Players.All() do
		if player.attr.isOnDuty then
			table.insert(reports, Report(player))
		end
	end

	return parts.Dialog("The yard is lost", 560, {
		Name = "Ending",
		parts.Label("Caption", `You fell in wave {model.wave:get()}. Your best is wave {settings.bestWave:get()}.`),
		reports,
		Leaderboard(),
		parts.Button("Play again", function(): ()
			events.Replay:FireServer()
		end),
		parts.Button("Leave", function(): ()
			events.Leave:FireServer()
		end),
	})
end
