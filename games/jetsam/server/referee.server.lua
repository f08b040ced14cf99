--!strict
-- Checks each request against the table as it stands, and sends out the views once a tick.

local events = require("../events")
local match = require("./match")
local room = require("./room")
local rules = require("./rules")
local seating = require("./seating")
local views = require("./views")

local function roundIfTurnOf(userId: number): rules.Round?
	local round = room.round
	return if round and not round.winner and round.turn == room.seatOf(userId) then round else nil
end

local function maySetUp(userId: number): boolean
	local index = room.seatOf(userId)
	return room.phase == "lobby" and index ~= nil and index == room.captain()
end

Players.PlayerAdded:Connect(seating.reconnect)
Players.PlayerRemoving:Connect(seating.disconnect)

events.Look.Received:Connect(function(): ()
	room.isStale = true
end)

events.Sit.Received:Connect(function(userId: number): ()
	local player = Players.Get(userId)
	if player then
		seating.sit(player)
	end
end)

events.Stand.Received:Connect(function(userId: number): ()
	local index = room.seatOf(userId)
	if index and room.isAttended(room.seats[index]) then
		seating.stand(index)
	end
end)

events.Arrange.Received:Connect(function(userId: number, seatCount: number, goal: number, isBrisk: boolean): ()
	if maySetUp(userId) then
		room.goal, room.isBrisk = math.clamp(goal, 1, events.HIGHEST_GOAL), isBrisk
		seating.lay(math.clamp(seatCount, events.FEWEST_SEATS, events.MOST_SEATS))
	end
end)

events.Deal.Received:Connect(function(userId: number): ()
	if maySetUp(userId) then
		match.begin()
	end
end)

events.Play.Received:Connect(function(userId: number, card: number, namedSuit: number): ()
	local round = roundIfTurnOf(userId)
	if round and rules.canPlay(round, card, namedSuit) then
		match.play(round, card, namedSuit)
	end
end)

events.Draw.Received:Connect(function(userId: number): ()
	local round = roundIfTurnOf(userId)
	if round and not round.drawn then
		match.draw(round)
	end
end)

events.Pass.Received:Connect(function(userId: number): ()
	local round = roundIfTurnOf(userId)
	if round and round.drawn then
		match.pass(round)
	end
end)

events.Again.Received:Connect(function(userId: number): ()
	local index = room.seatOf(userId)
	if index and room.phase == "over" then
		room.seats[index].wantsAgain, room.isStale = true, true
	end
end)

function Update(dt: number): ()
	match.advance(dt)

	if room.isStale then
		room.isStale = false
		for _, player in Players.All() do
			views.send(player.UserId)
		end
	end
end
