--!strict
-- The server decides what is said, and keeps the last of it across restarts.

local events = require("./events")
local room = require("./server/room")

local KEPT_MESSAGES = 50
local SECONDS_PER_MESSAGE, BURST = 1, 3

local history: { room.Message } = Store.Get("history")
	or {
		{ user = 6, name = "Usher", text = "Welcome! The last 50 messages outlast a restart." },
		{
			user = 4,
			name = "Doorkeeper",
			text = "To let friends in, choose Host in the core menu.",
		},
		{ user = 6, name = "Usher", text = "They need no copy of the game: player join fetches it." },
	}
local cards, people, busyUntil = {}, {}, {}

for index, message in history do
	cards[index] = room.addMessage(message)
end

Players.PlayerAdded:Connect(function(player: Player): ()
	people[player.UserId], busyUntil[player.UserId] = room.addPerson(player), 0
end)
Players.PlayerRemoving:Connect(function(player: Player): ()
	people[player.UserId]:Destroy()
	people[player.UserId], busyUntil[player.UserId] = nil, nil
end)

-- The text box has a MaxLength, but a client can send any string at any pace.
events.Say.Received:Connect(function(user: number, sent: string): ()
	local player = Players.Get(user)
	local text = string.gsub(sent, "%c", " ")
	if not player or not string.find(text, "%S") then
		return
	elseif (utf8.len(text) or math.huge) > events.LONGEST_MESSAGE then
		return events.Refuse:PushTo(user, "That is too long.")
	elseif busyUntil[user] - game.Time > (BURST - 1) * SECONDS_PER_MESSAGE then
		return events.Refuse:PushTo(user, "Slow down a little.")
	end
	busyUntil[user] = math.max(busyUntil[user], game.Time) + SECONDS_PER_MESSAGE

	table.insert(history, { user = user, name = player.Name, text = text })
	table.insert(cards, room.addMessage(history[#history]))
	if #history > KEPT_MESSAGES then
		cards[1]:Destroy()
		table.remove(cards, 1)
		table.remove(history, 1)
	end
	Store.Set("history", history)
end)
