--!strict
-- The one table that a server has, and the way to tell those who sit at it.

local events = require("../events")
local rules = require("./rules")

-- A seat with no `userId` is the computer's.
export type Seat = { userId: number?, name: string?, isAway: boolean, wantsAgain: boolean, pearls: number }

local room = {
	phase = "lobby" :: events.Phase,
	seats = {} :: { Seat },
	goal = 2,
	isBrisk = false,
	roundNumber = 0,
	round = nil :: rules.Round?,
	-- Whether the players' views are out of date.
	isStale = false,
}

function room.isAttended(seat: Seat): boolean
	return seat.userId ~= nil and not seat.isAway
end

function room.attendedSeats(): { Seat }
	local attended = {}
	for _, seat in room.seats do
		if room.isAttended(seat) then
			table.insert(attended, seat)
		end
	end
	return attended
end

function room.seatOf(userId: number?): number?
	for index, seat in room.seats do
		if seat.userId == userId then
			return index
		end
	end
	return nil
end

-- The seat that sets the match up.
function room.captain(): number?
	local first = room.attendedSeats()[1]
	return if first then table.find(room.seats, first) else nil
end

-- Sends the table a row about one seat.
function room.tell(event: EventTable, index: number, ...: any): ()
	for _, seat in room.attendedSeats() do
		event:PushTo(seat.userId :: number, index, room.seats[index].name or "", ...)
	end
end

function room.announce(index: number, what: string): ()
	room.tell(events.Happened, index, what)
	room.isStale = true
end

return room
