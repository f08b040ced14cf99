--!strict

local dialog = require("../dialog")
local look = require("../look")
local parts = require("../parts")
local rules = require("../../rules")
local say = require("../say")
local ui = require("@std/ui")

local function Rule(key: string, cell: number, color: string): Entity
	return parts.Line({
		Spacing = 18,
		parts.Symbol(40, { Cell = cell, ImageColor3 = color }),
		ui.TextLabel({
			TextSize = 21,
			SizeModeX = "Grow",
			TextWrapped = true,
			Text = function(): string
				return say(key, rules.POINTS)
			end,
		}),
	})
end

return function(): Entity
	return parts.Dialog("button.rules", 620, dialog.close, {
		Rule("rules.color", 0, rules.COLORS[1].tint),
		Rule("rules.gem", parts.GEM_CELL, look.ICE),
		Rule("rules.gust", 3, rules.COLORS[4].tint),
		Rule("rules.round", 1, look.GOLD),
		parts.Button("Back", dialog.close),
	})
end
