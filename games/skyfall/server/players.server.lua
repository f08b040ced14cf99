--!strict
-- Greets players, and hears their requests. No row has a field to forge, and each is checked against the stage.

local events = require("../events")
local gust = require("./gust")
local islands = require("./islands")
local match = require("./match")
local records = require("./records")
local wardrobe = require("./wardrobe")

local SHIRTS = { "#2f7bff", "#f43f5e", "#ffffff", "#16a34a", "#facc15", "#38d6f5", "#b45309", "#64748b" }

local function freeShirt(): string
	local shirts = table.clone(SHIRTS)
	for _, player in Players.All() do
		local taken = player.Character and table.find(shirts, player.Character.attr.shirt)
		if taken then
			table.remove(shirts, taken)
		end
	end
	return shirts[1]
end

local function onRequest(request: EventTable, handle: (player: Entity, character: Entity) -> ()): ()
	request.OnServerEvent:Connect(function(player: Entity): ()
		if player.Character then
			handle(player, player.Character)
		end
	end)
end

Players.PlayerAdded:Connect(function(player: Entity): ()
	player.attr.stage, player.attr.wins = "title", records.winsOf(player)
	player.CharacterAdded:Connect(function(character: Entity): ()
		wardrobe.dress(character, freeShirt(), records.hatOf(player))
		islands.sendToLobby(character)
	end)
end)

onRequest(events.Enter, match.enter)

onRequest(events.Leave, function(player: Entity): ()
	match.withdraw(player, "title")
end)

onRequest(events.Start, function(player: Entity): ()
	if player.attr.stage == "lobby" then
		match.start()
	end
end)

onRequest(events.NextHat, function(player: Entity, character: Entity): ()
	if player.attr.stage == "lobby" then
		wardrobe.setHat(character, character.attr.hat + 1)
		records.setHat(player, character.attr.hat)
	end
end)

onRequest(events.Gust, function(_: Entity, character: Entity): ()
	gust.blow(character)
end)
