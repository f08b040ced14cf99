--!strict
-- Signals and their connections. Scripts hold only a `face`: a proxy that hides the internal state.

local native = require("./native")
local scheduler = require("./scheduler")
local strict = require("./strict")

type Callback = (...any) -> ...any
type Connection = {
	signal: Signal,
	callback: Callback,
	owner: scheduler.Owner,
	isConnected: boolean,
	isOnce: boolean,
	-- For `Wait`: disconnects, when the thread is resumed in some other way.
	leave: ((Connection) -> ())?,
}
export type Signal = {
	name: string,
	face: any,
	-- The connections in the order made, including some that have since been disconnected.
	connections: { Connection },
	count: number,
	-- Called when the signal gains its first handler or loses its last.
	onListened: ((isListened: boolean) -> ())?,
}

local signal = {}

-- The private key under which a proxy keeps its signal or connection.
local INNER = newproxy()

-- A signal that tells nobody of its listeners can be collected with them, once no script can reach it.
local function own(connection: Connection, undo: ((Connection) -> ())?): ()
	if connection.signal.onListened then
		scheduler.own(connection.owner, connection, undo)
	else
		scheduler.ownWeakly(connection.owner, connection, undo)
	end
end

local function disconnect(connection: Connection): ()
	if not connection.isConnected then
		return
	end

	local self = connection.signal
	connection.isConnected = false
	own(connection, nil)
	self.count -= 1

	-- Compact into a new list, since `fire` may be iterating over the old one.
	if self.count * 2 < #self.connections then
		local live = {}
		for _, other in self.connections do
			if other.isConnected then
				table.insert(live, other)
			end
		end
		self.connections = live
	end

	if self.count == 0 and self.onListened then
		self.onListened(false)
	end
end

local function disconnectFace(face: any): ()
	disconnect(strict.behind(face, INNER, "Disconnect"))
end

local Connection = table.freeze({
	__metatable = "locked",
	__index = function(face: any, key: string): any
		if key == "Connected" then
			return face[INNER].isConnected
		elseif key == "Disconnect" then
			return disconnectFace
		end
		-- Clean-up libraries ask a table which of several methods it has.
		return nil
	end,
	__tostring = function(): string
		return "Connection"
	end,
})

local function connect(self: Signal, callback: Callback, isOnce: boolean): Connection
	strict.check(callback, "function", `{self.name}:Connect`)
	if self.count == 0 and self.onListened then
		self.onListened(true)
	end

	local owner = native.owner()
	local connection = { signal = self, callback = callback, owner = owner, isConnected = true, isOnce = isOnce }

	table.insert(self.connections, connection)
	self.count += 1
	own(connection, disconnect)

	return connection
end

local function faceOf(connection: Connection): any
	return setmetatable({ [INNER] = connection }, Connection)
end

local methods = {}

function methods.Connect(face: any, callback: Callback): any
	return faceOf(connect(strict.behind(face, INNER, "Connect"), callback, false))
end

function methods.Once(face: any, callback: Callback): any
	return faceOf(connect(strict.behind(face, INNER, "Once"), callback, true))
end

function methods.Wait(face: any): ...any
	local self = strict.behind(face, INNER, "Wait")
	local thread, ticket = scheduler.park(`{self.name}:Wait`)

	local connection = connect(self, function(...: any): ()
		scheduler.wake(thread, ticket, ...)
	end, true)
	connection.leave = disconnect
	scheduler.setWait(thread, connection :: any)

	return coroutine.yield()
end

function methods.Disconnect(face: any, callback: Callback): ()
	local self = strict.behind(face, INNER, "Disconnect")
	strict.check(callback, "function", `{self.name}:Disconnect`)

	for _, connection in self.connections do
		if connection.callback == callback then
			disconnect(connection)
		end
	end
end

local function newClass(members: any): any
	return table.freeze({
		__metatable = "locked",
		__index = strict.seal("a signal", members),
		__tostring = function(face: any): string
			return `Signal {face[INNER].name}`
		end,
	})
end

local Signal = newClass(table.clone(methods))

function signal.new(name: string, onListened: ((boolean) -> ())?): Signal
	local self: Signal = { name = name, face = nil, connections = {}, count = 0, onListened = onListened }

	self.face = setmetatable({ [INNER] = self }, Signal)
	return self
end

-- Runs the handlers. One that is connected during a firing waits for the next.
local function fire(self: Signal, firstOwner: scheduler.Owner, ...: any): ()
	local connections = self.connections

	for index = 1, #connections do
		local connection = connections[index]

		if connection.isConnected and connection.owner >= firstOwner then
			if connection.isOnce then
				disconnect(connection)
			end
			scheduler.run(connection.owner, nil, connection.callback, ...)
		end
	end
end

function signal.fire(self: Signal, ...: any): ()
	fire(self, 0, ...)
end

-- Fires a signal only for handlers whose owner is `firstOwner` or newer.
function signal.fireSince(face: any, firstOwner: scheduler.Owner, ...: any): ()
	fire(face[INNER], firstOwner, ...)
end

local ownMethods: any = table.clone(methods)

function ownMethods.Fire(face: any, ...: any): ()
	fire(strict.behind(face, INNER, "Fire"), 0, ...)
end

local OwnSignal = newClass(ownMethods)

-- `Signal.new`: a signal that a script makes, and may fire.
function signal.newOwn(): any
	local self: Signal = { name = "Signal", face = nil, connections = {}, count = 0 }
	self.face = setmetatable({ [INNER] = self }, OwnSignal)
	return self.face
end

function signal.disconnectAll(self: Signal): ()
	for _, connection in self.connections do
		disconnect(connection)
	end
end

return signal
