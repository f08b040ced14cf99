--!strict

local Leaderboard = require("../leaderboard")
local controls = require("../controls")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local say = require("../say")
local ui = require("@std/ui")

local function called(): { name: string, tint: string }
	return rules.COLORS[model.color:get()]
end

local function Call(): Entity
	local card = parts.Card(340, {
		ui.anchor("Top", 20),
		Name = "Call",
		Padding = Rect.new(20, 10, 20, 16),
		Spacing = 6,
		BorderColor3 = "#ffffff",
		BorderSizePixel = 4,
		BackgroundTransparency = 0,
		BackgroundColor3 = function(): string
			return called().tint
		end,
		parts.Line({
			Justify = "Center",
			parts.Symbol(44, {
				ImageColor3 = look.INK,
				Cell = function(): number
					return model.color:get() - 1
				end,
			}),
			ui.TextLabel({
				Style = "Body",
				TextSize = 44,
				TextColor3 = look.INK,
				Text = function(): string
					return called().name
				end,
			}),
		}),
		ui.ProgressBar({
			Size = UDim2.new(1, 0, 0, 12),
			ProgressColor3 = look.INK,
			ProgressTrackColor3 = "#ffffff",
			Progress = function(): number
				return if model.phase:get() == "call" then model.shareLeft:get() else 0
			end,
		}),
	})

	ui.watch(model.color, function(): ()
		card.Scale = 1.3
		Tween.TweenProperty(card, "Scale", 1, 0.25):SetTrans("Back"):SetEase("Out")
	end, card)
	return card
end

local function announcement(): string
	local phase, survivors = model.phase:get(), model.survivors:get()
	if phase == "countdown" then
		return say("hud.countdown", { seconds = math.max(1, model.secondsLeft:get()) })
	elseif phase ~= "result" then
		return ""
	end

	local key = if survivors == 0 then "result.nobody" elseif survivors == 1 then "result.winner" else "result.shared"
	return say(key, { name = model.winner:get(), count = survivors })
end

local function Hints(): Entity
	return ui.Column({
		ui.anchor("BottomLeft", 20),
		Name = "Hints",
		Visible = controls.usesKeysOrPad,
		Spacing = 8,
		controls.Hint("hint.gust", "E", "PadWest", {
			Align = "Center",
			ui.ProgressBar({
				Size = Vector2.new(50, 8),
				ProgressColor3 = look.ICE,
				Progress = model.gustCharge,
			}),
		}),
		controls.Hint("hint.jump", "Space", "PadSouth"),
		controls.Hint("hint.menu", "M", "PadSelect"),
	})
end

return function(): Entity
	return ui.Part({
		ui.anchor("Fill"),
		Name = "Hud",
		ui.TextLabel({
			ui.anchor("TopLeft", 20),
			Style = "Card",
			Padding = Rect.new(20, 10, 20, 10),
			TextSize = 24,
			Bold = true,
			Text = function(): string
				return say("hud.round", { round = model.round:get(), rounds = rules.ROUNDS })
			end,
		}),
		parts.Card(260, { ui.anchor("TopRight", 20), Padding = 10, Leaderboard() }),
		Hints(),
		ui.TextLabel({
			ui.anchor("Top", 30),
			Name = "Announcement",
			Style = "Outlined",
			TextSize = 48,
			TextStrokeWidth = 6,
			TextXAlignment = "Center",
			MaxSize = Vector2.new(680, 0),
			NoTranslate = true,
			Text = announcement,
		}),
		ui.TextLabel({
			ui.anchor("Bottom", 24),
			Style = "Outlined",
			TextSize = 28,
			Visible = model.isOut,
			Text = function(): string
				return if model.round:get() < rules.ROUNDS then "hud.out" else "hud.over"
			end,
		}),
		ui.show(function(): boolean
			return model.phase:get() == "call" or model.phase:get() == "drop"
		end, Call),
	})
end
