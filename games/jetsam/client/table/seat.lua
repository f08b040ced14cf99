--!strict
-- One player at the table: their portrait, pearls and card backs, and what has just befallen them.

local card = require("../card")
local events = require("../../events")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local stage = require("../stage")
local ui = require("@std/ui")

local PORTRAIT = 76
local BACK_SCALE, MOST_BACKS = 0.42, 10
local BELOW, BESIDE = Vector2.new(0, 140), Vector2.new(146, 0)
local CALLOUTS = { lastCard = true, pinched = true, anchored = true, turnedTide = true }

local function Backs(seat: number, middle: Vector): Entity
	local function count(): number
		return math.min(model.seat(seat).cardCount, MOST_BACKS)
	end

	local function Back(number: number): Entity
		local node = card.Back({ stage.at(Vector2.zero), Offset = stage.DECK })
		local across = ui.computed(function(): number
			return (number - (count() + 1) / 2) * math.min(16, 90 / math.max(count(), 1))
		end)

		parts.glide(node, "Scale", BACK_SCALE, 0.3)
		ui.watch(across, function(x: number): ()
			parts.glide(node, "Offset", middle + Vector2.new(x, x ^ 2 / 220), 0.35)
			parts.glide(node, "Rotation", x / 2.4, 0.35)
		end, node)
		return node
	end

	return ui.Part({ parts.times(count, Back) })
end

local function Callout(seat: number, place: Vector): Entity
	local label = ui.TextLabel({
		stage.at(place + Vector2.new(0, 74)),
		Name = "Callout",
		Style = "Pill",
		BackgroundColor3 = look.SUITS[1].dark,
		BorderColor3 = look.CREAM,
		BorderSizePixel = 2,
		Rotation = -6,
		Opacity = 0,
	})

	local listening = events.Happened.Received:Connect(function(subject: number, _name: string, what: string): ()
		if subject == seat and CALLOUTS[what] then
			label.Text, label.Opacity, label.Scale = `callout.{what}`, 1, 0.4
			Tween.TweenProperty(label, "Scale", 1, 0.3):SetTrans("Back"):SetEase("Out")
			Tween.TweenProperty(label, "Opacity", 0, 0.25):SetDelay(1.3)
		end
	end)
	label.Destroying:Connect(function(): ()
		listening:Disconnect()
	end)
	return label
end

return function(seat: number): Entity
	local seen = model.table:get()
	local place = stage.placeOf(seat, seen.mySeat, #seen.seats)
	local isAtTop = place.X == stage.PILE.X

	return ui.Part({
		Name = `Seat{seat}`,
		seat ~= seen.mySeat and Backs(seat, place + (if isAtTop then BESIDE else BELOW)),
		parts.Portrait(seat, PORTRAIT, {
			stage.at(place),
			ShadowColor3 = look.GOLD,
			ShadowBlur = 26,
			ShadowTransparency = function(): number
				return if model.isTurnOf(seat) then 0 else 1
			end,
		}),
		ui.TextLabel({
			stage.at(place + Vector2.new(34, -26)),
			Name = "CardCount",
			Style = "Pill",
			Padding = 5,
			MinSize = Vector2.new(29, 0),
			BackgroundColor3 = look.CREAM,
			TextColor3 = look.NAVY,
			Text = function(): number
				return model.seat(seat).cardCount
			end,
		}),
		ui.Column({
			Position = place + Vector2.new(0, PORTRAIT / 2 - 8),
			AnchorPoint = Vector2.new(0.5, 0),
			Align = "Center",
			Spacing = 4,
			parts.PlayerName(seat, 150, {
				Style = function(): string
					return if model.isTurnOf(seat) then "GoldPill" else "Pill"
				end,
			}),
			parts.Pearls(seat, 18),
		}),
		ui.TextLabel({
			stage.at(place),
			Name = "Away",
			Text = "table.away",
			TextSize = 13,
			Bold = true,
			Visible = function(): boolean
				return model.seat(seat).isAway
			end,
		}),
		Callout(seat, place),
	})
end
