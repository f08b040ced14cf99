--!strict
-- Who sits where. A hand belongs to its seat, so it outlasts a connection.

local events = require("../events")
local room = require("./room")

local seating = {}

local function computerSeat(): room.Seat
	return { isAway = false, wantsAgain = false, pearls = 0 }
end

-- Keeps those who are here, and gives the other seats to the computer.
function seating.lay(seatCount: number): ()
	local seats = room.attendedSeats()

	while #seats < seatCount do
		table.insert(seats, computerSeat())
	end
	room.seats, room.isStale = seats, true
end

-- A match ends when nobody could come back to it.
function seating.clearIfDeserted(): ()
	for _, seat in room.seats do
		if room.isAttended(seat) or (seat.isAway and room.phase ~= "over") then
			return
		end
	end

	room.phase, room.round = "lobby", nil
	seating.lay(#room.seats)
end

-- A newcomer takes over from the computer, even in the middle of a match.
function seating.sit(player: Player): ()
	if room.seatOf(player.UserId) then
		return
	end

	if room.phase == "lobby" and not room.seatOf(nil) and #room.seats < events.MOST_SEATS then
		seating.lay(#room.seats + 1)
	end

	local index = room.seatOf(nil)
	if index then
		room.seats[index].userId, room.seats[index].name = player.UserId, player.Name
		room.announce(index, "sat")
	else
		events.Refused:PushTo(player.UserId, "full")
	end
end

function seating.stand(index: number): ()
	local seat = room.seats[index]

	seat.userId = nil
	room.announce(index, "stood")
	seat.name, seat.wantsAgain = nil, false
	seating.clearIfDeserted()
end

function seating.disconnect(player: Player): ()
	local index = room.seatOf(player.UserId)

	if index and room.phase == "lobby" then
		seating.stand(index)
	elseif index then
		room.seats[index].isAway, room.seats[index].wantsAgain = true, false
		room.announce(index, "away")
		seating.clearIfDeserted()
	end
end

function seating.reconnect(player: Player): ()
	local index = room.seatOf(player.UserId)

	if index and room.seats[index].isAway then
		room.seats[index].isAway, room.seats[index].name = false, player.Name
		room.announce(index, "back")
	end
end

seating.lay(events.MOST_SEATS)

return seating
