-- Plays up to the picture for the README: a colour has been called, and everyone is running.

local bot = require("./bot")

return function()
	bot.startMatch()
	bot.playUntilPhase("call")
	bot.playUntil(function()
		return bot.status().endsAt - game.ServerTime < 2.45
	end)
end
