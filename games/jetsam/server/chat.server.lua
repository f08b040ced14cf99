--!strict
-- Passes on what seated players say, within limits that a client's own text box cannot be trusted to keep.

local events = require("../events")
local room = require("./room")

local SECONDS_PER_MESSAGE, BURST = 2, 3
-- Control codes, line separators and direction overrides, with which a message could pose as several.
local UNPRINTABLE = { "%c", "\xC2[\x80-\x9F]", "\xE2\x80[\xA8-\xAE]", "\xE2\x81[\xA6-\xA9]" }

local busyUntil: { [number]: number } = {}

local function relay(userId: number, text: string, isPhrase: boolean): ()
	local index, freeAt = room.seatOf(userId), math.max(busyUntil[userId] or 0, game.Time)
	if not index then
		return
	end

	if freeAt - game.Time > (BURST - 1) * SECONDS_PER_MESSAGE + 0.001 then
		events.Refused:PushTo(userId, "tooFast")
	else
		busyUntil[userId] = freeAt + SECONDS_PER_MESSAGE
		room.tell(events.Said, index, text, isPhrase)
	end
end

events.Say.Received:Connect(function(userId: number, sent: string): ()
	if (utf8.len(sent) or math.huge) > events.LONGEST_MESSAGE then
		events.Refused:PushTo(userId, "tooLong")
		return
	end

	local text = sent
	for _, pattern in UNPRINTABLE do
		text = string.gsub(text, pattern, " ")
	end

	local trimmed = string.match(text, "^ *(.*[^ ])")
	if trimmed then
		relay(userId, trimmed, false)
	end
end)

events.SayPhrase.Received:Connect(function(userId: number, phrase: string): ()
	if table.find(events.PHRASES, phrase) then
		relay(userId, phrase, true)
	end
end)

Players.PlayerRemoving:Connect(function(player: Player): ()
	busyUntil[player.UserId] = nil
end)
