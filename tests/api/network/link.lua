--!strict
-- Clients on each kind of link, behind one interface.

local probe = require("./probe")

type Client = any

local link = {}

link.LOSSY = { Latency = 0.075, Loss = 0.05 }

-- Has each function of probe.lua, and `guest`, which is what test.join() returned.
local function describe(client: Client): Client
	client.id, client.name = client.player("UserId"), client.player("Name")
	return client
end

function link.join(options: { Latency: number?, Loss: number? }?): Client
	local guest = test.join(options)
	local client: Client = { guest = guest }
	for name in probe :: any do
		client[name] = function(...: any): any
			return guest:run(`return require("./probe").{name}(...)`, ...)
		end
	end
	return describe(client)
end

function link.eachJoined(claim: string, body: (Client) -> ()): ()
	test.case(`{claim} (perfect link)`, function(): ()
		body(link.join())
	end)
	test.case(`{claim} (lossy link)`, function(): ()
		body(link.join(link.LOSSY))
	end)
end

function link.each(claim: string, body: (Client) -> ()): ()
	test.case(`{claim} (local client)`, function(): ()
		body(describe(table.clone(probe)))
	end)
	link.eachJoined(claim, body)
end

-- Long enough for a lossy link to deliver what is on its way.
function link.settle(): ()
	test.step(45)
end

-- What `read` returns after each of so many steps.
function link.sample(steps: number, read: () -> any): { any }
	local samples = {}
	for index = 1, steps do
		test.step()
		samples[index] = read()
	end
	return samples
end

-- The least and the most that X grows from one sample to the next.
function link.stepRange(path: { any }): (number, number)
	local least, most = math.huge, -math.huge
	for index = 2, #path do
		local step = path[index].X - path[index - 1].X
		least, most = math.min(least, step), math.max(most, step)
	end
	return least, most
end

-- Has the server move a part along X at its `speed` attribute.
function link.drive(name: string, speed: number): ()
	test.server(
		[[local name, speed = ...
		local part = World:FindFirstChild(name, true)
		part.attr.speed = speed
		function Update(dt)
			if part.attr.speed ~= 0 then
				part.Position += Vector3.new(part.attr.speed * dt, 0, 0)
			end
		end]],
		name,
		speed
	)
end

return link
