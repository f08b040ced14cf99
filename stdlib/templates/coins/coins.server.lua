--!strict
-- The server keeps the score. Change what a coin is worth and save: the score survives.

local events = require("./events")

local COIN = 1

local state = persist("state", { coins = 0 })
local score = assert(game.Overlay:FindFirstChild("Score", true))
score.Text = state.coins

events.Collect.Received:Connect(function()
	state.coins += COIN
	score.Text = state.coins
end)
