--!strict
-- The pile, in a whirlpool that turns the way that play goes and glows with the suit to follow.

local card = require("../card")
local drag = require("./drag")
local hand = require("./hand")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local scenery = require("../scenery")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local SUIT_PLACE = Vector2.new(716, 300)
local DEGREES_A_SECOND = 18

local function suit(): look.Suit
	return look.SUITS[model.round:get().suit]
end

local function suitColor(): Vector
	return suit().light
end

local function originOf(value: number): Vector
	local seen, player = model.table:get(), model.round:get().lastPlayer

	if not player then
		return stage.DECK
	end
	return player == seen.mySeat and hand.lastPlaceOf(value) or stage.placeOf(player, seen.mySeat, #seen.seats)
end

local function Discard(value: Readable<number>, index: Readable<number>): Entity
	local number = value:get()
	local node = card.Face(number, {
		stage.at(stage.PILE),
		Name = `Discard{number}`,
		ZIndex = index,
		AccessibleName = function(): string
			return words.card(number)
		end,
	})

	-- The hand has to let go of the card before it can say where that was.
	task.defer(function(): ()
		if node:IsAlive() then
			node.Offset = originOf(number) - stage.PILE
			parts.glide(node, "Offset", Vector2.new(number * 7 % 17 - 8, number * 5 % 11 - 5), 0.3)
			parts.glide(node, "Rotation", number * 29 % 41 - 20, 0.3)
		end
	end)
	return node
end

local function SuitSign(): Entity
	local function cell(): number
		return model.round:get().suit - 1
	end

	return ui.Column({
		stage.at(SUIT_PLACE),
		Align = "Center",
		Spacing = 8,
		ui.Frame({
			Size = Vector2.new(68, 68),
			CornerRadius = 34,
			BorderColor3 = look.CREAM,
			BorderSizePixel = 3,
			BackgroundColor3 = suitColor,
			GradientColor3 = function(): Vector
				return suit().dark
			end,
			card.Mark(cell, 44, ui.anchor("Center")),
		}),
		ui.TextLabel({
			Name = "SuitToFollow",
			Style = "Pill",
			TextSize = 14,
			Text = function(): string
				return suit().name
			end,
		}),
	})
end

return function(): { Entity }
	local function isWelcoming(): boolean
		local carried = drag.carried:get()
		return carried ~= nil and model.canPlay(carried)
	end

	local pile = ui.computed(function(): { number }
		return model.round:get().pile
	end)

	return {
		ui.ImageLabel({
			stage.at(stage.PILE),
			Size = Vector2.new(350, 350),
			Image = "assets/whirl.png",
			ImageColor3 = "#a5ecf0",
			ImageTransparency = 0.35,
			FlipX = function(): boolean
				return model.round:get().direction < 0
			end,
			Rotation = function(): number
				return scenery.seconds() * DEGREES_A_SECOND * model.round:get().direction % 360
			end,
		}),
		ui.Frame({
			stage.at(stage.PILE),
			Name = "Whirlpool",
			Size = Vector2.new(216, 216),
			CornerRadius = 108,
			BackgroundColor3 = "#08304a",
			BorderSizePixel = 5,
			BorderColor3 = suitColor,
			ShadowBlur = 50,
			ShadowTransparency = 0.1,
			ShadowColor3 = function(): Vector
				return if isWelcoming() then look.CREAM else look.NAVY
			end,
		}),
		SuitSign(),
		ui.Part({ Name = "Pile", ui.each(pile, Discard) }),
	}
end
