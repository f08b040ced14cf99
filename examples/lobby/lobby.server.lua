--!strict
-- Moves players to the server that they choose, or to any other when this one is stopping.

local directory = require("./server/directory")
local events = require("./events")

local REFRESH_SECONDS = 1

local isMoving: { [number]: boolean? } = {}
local isDraining = false

local function move(player: Entity, address: string): ()
	local user = player.UserId
	if not player:IsAlive() or isMoving[user] then
		return
	end

	isMoving[user], player.attr.notice = true, `Moving to {address}…`
	local hasMoved, why = player:Transfer(address, { hops = player.attr.hops + 1 })
	isMoving[user] = nil

	if not hasMoved and player:IsAlive() then
		player.attr.notice = `Could not move to {address}: {why}`
	end
end

local function moveEveryone(): ()
	local others = directory.others()
	if #others > 0 then
		for _, player in Players.All() do
			-- Chance spreads a crowd, and gets a retry past a server that is full.
			task.spawn(move, player, others[math.random(#others)].Name)
		end
	end
end

Players.PlayerAdded:Connect(function(player: Entity): ()
	player.attr.hops = if player.TransferData then player.TransferData.hops else 0
end)

events.Join.OnServerEvent:Connect(function(player: Entity, id: number): ()
	for _, entry in directory.others() do
		if entry.attr.id == id then
			return move(player, entry.Name)
		end
	end
	player.attr.notice = "That server is no longer listed."
end)

Servers.Draining:Connect(function(): ()
	isDraining = true
	moveEveryone()
end)

task.spawn(function(): ()
	while true do
		directory.refresh()
		if isDraining then
			moveEveryone()
		end
		task.wait(REFRESH_SECONDS)
	end
end)
