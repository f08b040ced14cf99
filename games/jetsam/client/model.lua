--!strict
-- The server's latest word, as states. The table and round keep their last values once they are gone, so that
-- a screen's bindings have something to read until it is taken down.

local events = require("../events")
local ui = require("@std/ui")

local NOBODY: events.SeatView = { isAway = false, wantsAgain = false, pearls = 0, cardCount = 0 }
local SCREENS = { lobby = "lobby", playing = "table", scored = "table", over = "ending" }

local model = {
	-- It is nil until the first view, so that a player who rejoins sees no flash of the title.
	screen = ui.state(nil :: string?),
	record = ui.state({ wins = 0, matches = 0 } :: events.Record),
	table = ui.state((nil :: any) :: events.TableView),
	round = ui.state((nil :: any) :: events.RoundView),
}

function model.seat(index: number): events.SeatView
	return model.table:get().seats[index] or NOBODY
end

function model.isSeated(): boolean
	local screenName = model.screen:get()
	return screenName ~= nil and screenName ~= "title"
end

function model.isTurnOf(seat: number): boolean
	return model.round:get().turn == seat and not model.round:get().winner
end

function model.isMyTurn(): boolean
	return model.isTurnOf(model.table:get().mySeat)
end

function model.canPlay(card: number): boolean
	return table.find(model.round:get().playable, card) ~= nil
end

events.View.Received:Connect(function(view: events.View): ()
	ui.batch(function(): ()
		local seen = view.table

		model.record:set(view.record)
		if seen then
			model.table:set(seen)
			model.round:set(seen.round or model.round:get())
		end
		model.screen:set(if seen then SCREENS[seen.phase] else "title")
	end)
end)
events.Look:Push()

return model
