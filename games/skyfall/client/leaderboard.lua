--!strict

local look = require("./look")
local model = require("./model")
local parts = require("./parts")
local ui = require("@std/ui")

local function Row(item: Readable<Entity>, place: Readable<number>): Entity
	local character = item:get()
	local isOut, score = ui.attribute(character, "isOut"), ui.attribute(character, "score")
	local gems = ui.attribute(character, "gems")

	return parts.Line({
		Name = "Standing",
		Padding = Rect.new(10, 5, 10, 5),
		Spacing = 8,
		CornerRadius = 10,
		BackgroundColor3 = "#564dc0",
		BackgroundTransparency = if character == Players.LocalPlayer.Character then 0 else 1,
		Opacity = function(): number
			return if isOut:get() then 0.45 else 1
		end,
		ui.TextLabel({ Style = "Caption", Text = place, MinSize = Vector2.new(12, 0) }),
		ui.Frame({ Size = Vector2.one * 14, CornerRadius = 7, BackgroundColor3 = character.attr.shirt }),
		parts.PlayerName(character.Name),
		parts.Symbol(16, { Cell = parts.GEM_CELL, ImageColor3 = look.ICE }),
		ui.TextLabel({ Style = "Caption", Text = gems, MinSize = Vector2.new(12, 0) }),
		ui.TextLabel({
			Style = "Body",
			Text = score,
			TextColor3 = look.GOLD,
			TextXAlignment = "Right",
			MinSize = Vector2.new(30, 0),
		}),
	})
end

return function(): Entity
	return ui.Column({ Name = "Leaderboard", SizeModeX = "Grow", ui.each(model.ranked, Row) })
end
