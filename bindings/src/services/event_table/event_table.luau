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
}
type Arrival = { target: Table, values: { n: number, [number]: any } }

local eventTable = {}

local tables: { [number]: Table } = {}
local arrivals: { Arrival } = {}

-- The owners that have declared each table's name. Once there are none, a reload may change the
-- declaration.
local declarers: { [string]: { [scheduler.Owner]: boolean } } = {}

local function newTable(id: number, name: string, direction: string, fieldNames: { string }): Table
	local self: Table = { face = nil, count = 0, senders = {}, columns = {}, received = signal.new("Received") }
	local members: any = { Received = self.received.face }

	for method, push in { Push = native.eventTable.push, PushTo = native.eventTable.pushTo } do
		members[method] = function(face: unknown, ...: any): ()
			if not rawequal(face, members) then
				native.raise(`{method} is a method: call it with a colon, as {name}:{method}()`)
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

local function declare(_: unknown, name: string, direction: string, fields: { { string } }?): any
	strict.check(name, "string", "the name of an event table")
	strict.check(fields or {}, "table", `the field list of {name}`)

	local names, flat = {}, {}
	for key, field in fields or {} do
		if key ~= #names + 1 or type(field) ~= "table" or type(field[1]) ~= "string" then
			native.raise(`the fields of {name} are a list of pairs, such as \{\{"slot", EventTable.U8}}`)
		end

		table.insert(names, field[1])
		table.insert(flat, field[1])
		table.insert(flat, field[2] or "")
	end

	local owners, owner = declarers[name] or {}, native.owner()
	local id = native.eventTable.declare(name, direction, next(owners) == nil, table.unpack(flat))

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

function eventTable.addRow(id: number, sender: number?, ...: any): ()
	local target = tables[id]

	target.count += 1
	target.senders[target.count] = sender :: number
	for index, column in target.columns do
		column[target.count] = select(index, ...)
	end

	table.insert(arrivals, { target = target, values = if sender then table.pack(sender, ...) else table.pack(...) })
end

function eventTable.announceRows(): ()
	for _, arrival in arrivals do
		signal.fire(arrival.target.received, table.unpack(arrival.values, 1, arrival.values.n))
	end
end

local draft = services.drafts.EventTable
for _, name in native.eventTable.constants() do
	draft.members[name] = name
end
draft.call = declare

return eventTable
