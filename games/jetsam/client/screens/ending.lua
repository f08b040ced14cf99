--!strict
-- The match's winner, everyone's pearls, and the choice of another match.

local card = require("../card")
local events = require("../../events")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local scenery = require("../scenery")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local WREATH_MARKS = 12

local function wantsAgain(): boolean
	return model.seat(model.table:get().mySeat).wantsAgain
end

local function Laureate(winner: number): Entity
	local middle = Vector2.new(110, 110)
	local wreath = ui.Part({
		ui.anchor("Fill"),
		Rotation = function(): number
			return scenery.seconds() * 10 % 360
		end,
	})

	for index = 0, WREATH_MARKS - 1 do
		local angle, suit = index / WREATH_MARKS * 2 * math.pi, index % #look.SUITS
		card.Mark(suit, 32, {
			stage.at(middle + Vector2.new(math.sin(angle), -math.cos(angle)) * 92),
			Parent = wreath,
			Rotation = math.deg(angle),
			ImageColor3 = look.SUITS[suit + 1].light,
		})
	end

	local glow = { ShadowColor3 = look.GOLD, ShadowBlur = 36, ShadowTransparency = 0.3 }
	local laureate = ui.Part({
		Size = middle * 2,
		Scale = 0.3,
		wreath,
		parts.Portrait(winner, 132, { stage.at(middle), glow }),
	})
	Tween.TweenProperty(laureate, "Scale", 1, 0.5):SetTrans("Back"):SetEase("Out")
	return laureate
end

local function Standing(seat: number): Entity
	return parts.Row({
		Padding = Rect.new(8, 5, 16, 5),
		BackgroundColor3 = look.WELL,
		CornerRadius = 14,
		LayoutOrder = -model.seat(seat).pearls,
		parts.Portrait(seat, 36),
		parts.PlayerName(seat, 280),
		ui.TextLabel({
			Style = "Caption",
			SizeModeX = "Grow",
			Text = function(): string
				local seen = model.seat(seat)
				return if seen.isAway then "table.away" elseif seen.wantsAgain then "ending.ready" else ""
			end,
		}),
		parts.Pearls(seat, 24),
	})
end

return function(): Entity
	local winner = model.round:get().winner :: number
	local winnerName, isMine = model.seat(winner).name, winner == model.table:get().mySeat

	local standings = {}
	for seat in model.table:get().seats do
		standings[seat] = Standing(seat)
	end

	return stage.Area({
		Name = "Ending",
		ui.Frame({
			stage.at(Vector2.new(490, 360)),
			Style = "Panel",
			Size = Vector2.new(620, 0),
			SizeModeY = "Fit",
			Align = "Center",
			Spacing = 14,
			Laureate(winner),
			parts.Paragraph({
				Name = "Verdict",
				Style = "Heading",
				TextColor3 = look.GOLD,
				TextXAlignment = "Center",
				LineHeight = 1.1,
				MaxLines = 2,
				Text = function(): string
					return if isMine
						then "ending.youWin"
						else words.say("news.won", { name = words.player(winner, winnerName) })
				end,
			}),
			ui.Column({ SizeModeX = "Grow", Spacing = 6, standings }),
			ui.TextLabel({
				Style = "Caption",
				Text = function(): string
					return words.say("title.record", model.record:get())
				end,
			}),
			parts.Row({
				parts.Button({
					Name = "ToTitle",
					Text = "ending.title",
					Activated = function(): ()
						events.Stand:Push()
					end,
				}),
				parts.focusFirst(parts.Button({
					Name = "Again",
					Style = "Primary",
					Text = function(): string
						return if wantsAgain() then "ending.waiting" else "ending.again"
					end,
					Activated = function(): ()
						events.Again:Push()
					end,
				})),
			}),
		}),
	})
end
