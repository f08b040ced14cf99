-- Plays up to the picture for the README: a colour has been called, and everyone is running.

local bot = require("./bot")

return function()
	bot.startMatch()
	for _, phase in { "drop", "call" } do
		bot.playUntilPhase(phase)
	end
	bot.playUntil(function()
		return bot.status().endsAt - game.ServerTime < 1.95
	end)
end
