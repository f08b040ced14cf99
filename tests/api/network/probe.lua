--!strict
-- What a case asks of a client, whether that is its own or one that has joined.

type Entity = any

local probe = {}
local signals: { string } = {}

local function find(name: string): Entity
	return World:FindFirstChild(name, true)
end

function probe.read(name: string, property: string): any
	return find(name)[property]
end

function probe.write(name: string, property: string, value: any): ()
	find(name)[property] = value
end

function probe.call(name: string, method: string, ...: any): ()
	local entity = find(name)
	entity[method](entity, ...)
end

function probe.attribute(name: string, key: string): any
	return find(name).attr[key]
end

function probe.has(name: string): boolean
	return find(name) ~= nil
end

function probe.player(property: string): any
	return (Players.LocalPlayer :: Entity)[property]
end

function probe.listenToWorld(): ()
	for _, signal in { "ChildAdded", "ChildRemoved" } do
		(World :: Entity)[signal]:Connect(function(child: Entity): ()
			table.insert(signals, `{signal} {child.Name}`)
		end)
	end
end

function probe.signals(): { string }
	return signals
end

return probe
