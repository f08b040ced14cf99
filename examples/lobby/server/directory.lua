--!strict
-- The live servers, as one entity each. They replicate, and so every client has the list.

local NAMES = { "Harbour", "Orchard", "Summit", "Meadow", "Canyon", "Glacier", "Lagoon", "Foundry" }

local directory = {}

local list = Instance.new("Part", screen)
list.Name, list.Visible = "Directory", false

Servers.Info = { name = NAMES[math.random(#NAMES)], hue = math.random() }

local lastId = 0

local function addEntry(address: string): Entity
	local entry = Instance.new("Part", list)
	lastId += 1
	entry.Name, entry.attr.id = address, lastId
	return entry
end

-- While the store is away, the last list stays.
function directory.refresh(): ()
	local succeeded, servers = pcall(Servers.List)
	list.attr.isStale = not succeeded
	if not succeeded then
		return
	end

	local isLive = {}
	for _, server in servers do
		if server.Info then
			local entry = list:FindFirstChild(server.Address) or addEntry(server.Address)
			entry.attr.name, entry.attr.hue = server.Info.name, server.Info.hue
			entry.attr.players, entry.attr.maxPlayers = server.Players, server.MaxPlayers
			entry.attr.isHere = server.Address == Servers.Address
			isLive[entry] = true
		end
	end

	for _, entry in list:GetChildren() do
		if not isLive[entry] then
			entry:Destroy()
		end
	end
end

-- The other servers. An entry's Name is its address.
function directory.others(): { Entity }
	local others = {}
	for _, entry in list:GetChildren() do
		if not entry.attr.isHere then
			table.insert(others, entry)
		end
	end
	return others
end

return directory
