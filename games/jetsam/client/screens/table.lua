--!strict
-- The table while a match is on.

local Prize = require("../table/prize")
local Seat = require("../table/seat")
local Whirlpool = require("../table/whirlpool")
local audio = require("../audio")
local card = require("../card")
local controls = require("../controls")
local dialog = require("../dialog")
local hand = require("../table/hand")
local model = require("../model")
local moves = require("../table/moves")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local function status(): string
	local round = model.round:get()
	local values = { name = words.player(round.turn, model.seat(round.turn).name) }

	if round.winner then
		return words.say("news.pearl", values)
	elseif not model.isMyTurn() then
		return words.say("table.theirTurn", values)
	end
	return if round.hasDrawn
		then "table.playOrKeep"
		elseif #round.playable == 0 then "table.mustDraw"
		else "table.yourTurn"
end

local function isRoundWon(): boolean
	return model.round:get().winner ~= nil
end

local function Deck(): { Entity }
	return {
		card.Back({ stage.at(stage.DECK + Vector2.new(-5, 6)), Rotation = -5 }),
		card.Back({ stage.at(stage.DECK + Vector2.new(-2, 3)), Rotation = -2 }),
		card.Back({
			stage.at(stage.DECK),
			Name = "Deck",
			Style = "Lifting",
			UIClickable = true,
			Focusable = false,
			AccessibleName = "table.draw",
			Activated = moves.drawOrKeep,
		}),
		ui.TextLabel({
			stage.at(stage.DECK + Vector2.new(0, 104)),
			Style = "Pill",
			TextSize = 14,
			Text = function(): string
				return words.say("table.deck", { count = model.round:get().deckCount })
			end,
		}),
	}
end

local function DrawButton(): Entity
	return ui.TextButton({
		stage.at(Vector2.new(902, 630)),
		Name = "Draw",
		Size = Vector2.new(124, 52),
		Style = function(): string
			return if model.isMyTurn() and #model.round:get().playable == 0 then "Primary" else "TextButton"
		end,
		Text = function(): string
			return if model.round:get().hasDrawn then "table.keep" else "table.draw"
		end,
		Activated = moves.drawOrKeep,
	})
end

local function onTurnChanged(isMine: boolean): ()
	if isMine then
		audio.play("turn")
	elseif dialog.current:get() == "suits" then
		dialog.close()
	end
end

return function(): Entity
	local drawButton, seats = DrawButton(), {}
	for seat in model.table:get().seats do
		seats[seat] = Seat(seat)
	end

	local area = stage.Area({
		Name = "Table",
		ui.TextLabel({
			Position = Vector2.new(20, 18),
			Style = "Pill",
			Text = function(): string
				return words.say("table.round", { number = model.table:get().roundNumber })
			end,
		}),
		Deck(),
		Whirlpool(),
		seats,
		ui.TextLabel({
			stage.at(Vector2.new(490, 456)),
			Name = "Status",
			TextSize = 20,
			Text = status,
			Style = function(): string
				return if model.isMyTurn() or model.round:get().winner then "GoldPill" else "Pill"
			end,
		}),
		ui.TextLabel({
			stage.at(Vector2.new(490, 704)),
			Name = "Hint",
			Style = "Pill",
			Padding = Rect.new(12, 3, 12, 3),
			TextSize = 13,
			Bold = false,
			Text = controls.hint,
		}),
		hand.Fan(drawButton),
		drawButton,
		ui.Part({ ui.show(isRoundWon, Prize) }),
	})

	ui.watch(ui.computed(model.isMyTurn), onTurnChanged, area)
	return area
end
