--!strict
-- `game.EventTable`, and the tables that it declares.

local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local signal = require("../../runtime/signal")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

type Table = {
	face: any,
	count: number,
	senders: { number },
	columns: { { any } },
	received: signal.Signal,
	-- OnServerEvent, which has a player where Received has a user ID.
	onServerEvent: signal.Signal,
}
type Arrival = { target: Table, sender: number?, seen: number, values: { n: number, [number]: any } }

local PUSHES: { [string]: (id: number, ...any) -> () } = {
	Push = native.eventTable.push,
	PushTo = native.eventTable.pushTo,
	FireServer = native.eventTable.push,
	FireClient = native.eventTable.pushTo,
	FireAllClients = native.eventTable.push,
}
local DIRECTIONS = { FireServer = "ToServer", FireClient = "ToClients", FireAllClients = "ToClients" }

local eventTable = {}

local tables: { [number]: Table } = {}
local arrivals: { Arrival } = {}

-- The owners that have declared each table's name. Once there are none, a reload may change the
-- declaration.
local declarers: { [string]: { [scheduler.Owner]: boolean } } = {}

local function newTable(id: number, name: string, direction: string, fieldNames: { string }): Table
	local self: Table = {
		face = nil,
		count = 0,
		senders = {},
		columns = {},
		received = signal.new("Received"),
		onServerEvent = signal.new("OnServerEvent"),
	}
	local members: any = { Received = self.received.face }
	if direction == "ToServer" then
		members.OnServerEvent = self.onServerEvent.face
	else
		members.OnClientEvent = self.received.face
	end

	for method, push in PUSHES do
		members[method] = function(face: unknown, ...: any): ()
			if not rawequal(face, members) then
				native.raise(`{method} is a method: call it with a colon, as {name}:{method}()`)
			end
			if DIRECTIONS[method] and DIRECTIONS[method] ~= direction then
				native.raise(`{name} is {direction}, so it has no {method}`)
			end
			push(id, ...)
		end
	end

	for index, field in fieldNames do
		self.columns[index] = {}
		members[field] = self.columns[index]
	end

	self.face = strict.seal(name, members, {
		count = function(): number
			return self.count
		end,
		sender = function(): { number }
			if not native.isServer or direction ~= "ToServer" then
				native.raise(`only the server can read {name}.sender, and only of a ToServer table`)
			end
			return self.senders
		end,
	})

	return self
end

-- Gives a declaration in the form that Rust describes one: a direction, whether it is unreliable, and then
-- each field's name and type.
local function flatten(
	name: string,
	direction: string?,
	fields: { { string } },
	options: { [string]: unknown }
): { any }
	strict.check(fields, "table", `the field list of {name}`)
	strict.check(options, "table", `the options of {name}`)
	for key, value in options do
		if key ~= "Unreliable" then
			strict.refuseMember("an event table's table of options", key, { Unreliable = true })
		end
		strict.check(value, "boolean", key)
	end

	local flat: { any } = { direction or "", options.Unreliable == true }
	for key, field in fields do
		if key ~= #flat / 2 or type(field) ~= "table" or type(field[1]) ~= "string" then
			native.raise(`the fields of {name} are a list of pairs, such as \{\{"slot", EventTable.U8}}`)
		end

		table.insert(flat, field[1])
		table.insert(flat, field[2] or "")
	end
	return flat
end

local function declare(
	_: unknown,
	name: string,
	given: string?,
	fields: { { string } }?,
	options: { [string]: unknown }?
): any
	strict.check(name, "string", "the name of an event table")

	local isLookUp = given == nil and fields == nil and options == nil
	local flat = if isLookUp
		then { native.eventTable.describe(name) }
		else flatten(name, given, fields or {}, options or {})
	local direction, names = flat[1], {}
	for index = 3, #flat, 2 do
		table.insert(names, flat[index])
	end

	local owners, owner = declarers[name] or {}, native.owner()
	local id = native.eventTable.declare(name, direction, next(owners) == nil, table.unpack(flat, 2))

	declarers[name], owners[owner] = owners, true
	scheduler.own(owner, owners, function(): ()
		owners[owner] = nil
	end)
	tables[id] = tables[id] or newTable(id, name, direction, names)
	return tables[id].face
end

function eventTable.clearRows(): ()
	for _, arrival in arrivals do
		local target = arrival.target

		if target.count > 0 then
			target.count = 0
			table.clear(target.senders)
			for _, column in target.columns do
				table.clear(column)
			end
		end
	end

	table.clear(arrivals)
end

function eventTable.addRow(id: number, sender: number?, seen: number, ...: any): ()
	local target = tables[id]

	target.count += 1
	target.senders[target.count] = sender :: number
	for index, column in target.columns do
		column[target.count] = select(index, ...)
	end

	table.insert(arrivals, { target = target, sender = sender, seen = seen, values = table.pack(...) })
end

function eventTable.announceRows(): ()
	for _, arrival in arrivals do
		local target, sender, values = arrival.target, arrival.sender, arrival.values
		if not sender then
			signal.fire(target.received, table.unpack(values, 1, values.n))
			continue
		end

		native.eventTable.noteSeen(sender, arrival.seen)
		signal.fire(target.received, sender, table.unpack(values, 1, values.n))

		local player = target.onServerEvent.count > 0 and services.drafts.Players.members.Get(sender)
		if player then
			signal.fire(target.onServerEvent, player, table.unpack(values, 1, values.n))
		end
	end
end

local draft = services.drafts.EventTable
for _, name in native.eventTable.constants() do
	draft.members[name] = name
end
draft.call = declare

return eventTable
