--!strict

local Leaderboard = require("../leaderboard")
local events = require("../../events")
local model = require("../model")
local parts = require("../parts")
local say = require("../say")
local ui = require("@std/ui")

return function(): Entity
	return parts.Card(380, {
		ui.anchor("Right", 36),
		Name = "Ending",
		Modal = true,
		Padding = 24,
		Spacing = 14,
		ui.TextLabel({
			Style = "Heading",
			SizeModeX = "Grow",
			TextWrapped = true,
			NoTranslate = true,
			Text = function(): string
				return say("ending.winner", { name = model.winner:get() })
			end,
		}),
		Leaderboard(),
		ui.TextLabel({
			Style = "Caption",
			Text = function(): string
				return say("wins", { count = model.wins:get() })
			end,
		}),
		parts.Button("Again", function(): ()
			events.Enter:Push()
		end, { Style = "Primary" }),
		parts.Button("Leave", function(): ()
			events.Leave:Push()
		end),
	})
end
