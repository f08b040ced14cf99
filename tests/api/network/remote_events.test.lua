local link = require("./link")

local ET = EventTable

local function declare(guest, ...)
	test.server("EventTable(...)", ...)
	if guest then
		guest:run("EventTable(...)", ...)
	end
	return ET(...)
end

link.eachJoined("the Fire methods take and give players", function(client)
	local fields = { { "text", ET.String } }
	declare(client.guest, "Ask", ET.ToServer, fields)
	local Tell, heard = declare(client.guest, "Tell", ET.ToClients, fields), {}
	Tell.OnClientEvent:Connect(function(text)
		table.insert(heard, text)
	end)
	test.server([[
		EventTable("Ask").OnServerEvent:Connect(function(player, text)
			EventTable("Tell"):FireClient(player, `just {player.Name}`)
			EventTable("Tell"):FireAllClients(text)
		end)
	]])
	client.guest:run([[
		EventTable("Tell").OnClientEvent:Connect(function(text) screen.attr.heard = `{screen.attr.heard or ""}{text};` end)
		EventTable("Ask"):FireServer("all")
	]])
	link.settle()
	test.eq({ heard, client.guest:run("return screen.attr.heard") }, { { "all" }, "just Player2;all;" })
end)

link.eachJoined("a Buffer makes the round trip, byte for byte", function(client)
	declare(client.guest, "Up", ET.ToServer, { { "bytes", ET.Buffer } })
	local Down, heard = declare(client.guest, "Down", ET.ToClients, { { "bytes", ET.Buffer } }), {}
	Down.OnClientEvent:Connect(function(bytes)
		table.insert(heard, buffer.tostring(bytes))
	end)
	test.server(
		[[EventTable("Up").OnServerEvent:Connect(function(_, bytes) EventTable("Down"):FireAllClients(bytes) end)]]
	)
	client.guest:run([[
		for _, count in { 0, 1, 3000 } do
			local bytes = buffer.fromstring(string.rep("\0\255\128", count))
			EventTable("Up"):FireServer(bytes)
			buffer.fill(bytes, 0, 7)
		end
	]])
	test.step(90)
	test.eq(heard, { "", "\0\255\128", string.rep("\0\255\128", 3000) })
end)

for _, direction in { "ToServer", "ToClients" } do
	test.case(`unreliable rows {direction} may be lost, and are never late or doubled`, function()
		local guest = test.join({ Latency = 0.1, Loss = 0.2 })
		declare(guest, "Aim", ET[direction], { { "number", ET.I32 } }, { Unreliable = true })
		local sender, receiver = test.server, function(...)
			return guest:run(...)
		end
		if direction == "ToServer" then
			sender, receiver = receiver, sender
		end
		receiver([[
			local Aim, seen, frame = EventTable("Aim"), {}, 0
			function Update()
				frame += 1
				for i = 1, Aim.count do
					local number = Aim.number[i]
					assert(not seen[number], "a row was doubled")
					assert(frame - number <= 9, `a row took {frame - number} frames`)
					seen[number], screen.attr.count = true, (screen.attr.count or 0) + 1
				end
			end
		]])
		sender([[for number = 1, 300 do EventTable("Aim"):Push(number) task.wait() end]])
		test.step(330)
		test.near(receiver("return screen.attr.count") / 300, 0.8, 0.1)
	end)
end

link.eachJoined("an unreliable row holds up to 1,000 bytes", function(client)
	local Blob = declare(client.guest, "Blob", ET.ToServer, { { "bytes", ET.Buffer } }, { Unreliable = true })
	test.server(
		[[EventTable("Blob").OnServerEvent:Connect(function(_, bytes) screen.attr.size = buffer.len(bytes) end)]]
	)
	client.guest:run([[for _ = 1, 5 do EventTable("Blob"):FireServer(buffer.create(990)) end]])
	link.settle()
	test.eq(screen.attr.size, 990)
	test.fails(function()
		Blob:FireServer(buffer.create(1001))
	end, "000 bytes")
end)

test.case("a name alone finds a table that is declared", function()
	local Ask = ET("Ask", ET.ToServer, {})
	assert(ET("Ask") == Ask, "it is another table")
	test.fails(function()
		ET("Aks")
	end, "Aks")
end)

test.case("a Fire method is refused on the wrong side, or with the wrong values", function()
	local Ask = declare(nil, "Ask", ET.ToServer, { { "bytes", ET.Buffer } })
	local Tell = declare(nil, "Tell", ET.ToClients, {})
	test.fails(function()
		Ask:FireServer(5)
	end, "bytes")
	test.fails(function()
		Tell:FireServer()
	end, "Tell")
	test.fails(function()
		Tell:FireAllClients()
	end, "server")
	test.fails(function()
		test.server([[EventTable("Tell"):FireClient(World)]])
	end, "player")
end)

test.case("a misspelt table option is refused", function()
	test.fails(function()
		ET("Aim", ET.ToServer, {}, { Unreliabel = true })
	end, "Unreliable")
end)
