--!strict
-- Asks the server for a move. Nothing on the table changes until it agrees.

local audio = require("../audio")
local cards = require("../../cards")
local dialog = require("../dialog")
local events = require("../../events")
local model = require("../model")

local NO_SUIT = 0

local moves = {}

local heldCompass = 0

function moves.play(card: number): ()
	if not model.canPlay(card) then
		audio.play("refuse")
	elseif cards.suit(card) then
		events.Play:Push(card, NO_SUIT)
	else
		heldCompass = card
		dialog.current:set("suits")
	end
end

function moves.nameSuit(suit: number): ()
	events.Play:Push(heldCompass, suit)
	dialog.close()
end

function moves.drawOrKeep(): ()
	if not model.isMyTurn() then
		audio.play("refuse")
	elseif model.round:get().hasDrawn then
		events.Pass:Push()
	else
		events.Draw:Push()
	end
end

return moves
