--!strict
-- Read-only tables that answer a misspelt member with the nearest name.

local native = require("./native")

export type Accessors = { [string]: (...any) -> ...any }

local strict = {}

-- A private key: indexing a sealed table with it returns all the table's members.
local EVERY_MEMBER = newproxy()

function strict.membersOf(value: any): { [string]: any }
	return if type(value) == "table" then value[EVERY_MEMBER] or {} else {}
end

function strict.refuseMember(owner: string, key: unknown, known: { [string]: any }): never
	return native.raise(`{owner} has no {key}{native.suggest(key, known)}`)
end

-- Makes a table read-only, with errors for unknown members. `getters` and `setters` add properties.
function strict.seal<T>(name: string, members: T & {}, getters: Accessors?, setters: Accessors?): T
	local fields = members :: any
	local metatable: any = {}

	function metatable.__index(_: unknown, key: string): any
		local get = getters and getters[key]
		if get then
			return get()
		end

		local known = table.clone(getters or {})
		for member, value in fields do
			known[member] = value
		end
		return if key == EVERY_MEMBER then known else strict.refuseMember(name, key, known)
	end

	function metatable.__newindex(_: unknown, key: string, value: unknown): ()
		local set = setters and setters[key]
		if set then
			set(value)
		else
			-- Reading it first gives a misspelt name the better error.
			local _ = fields[key]
			native.raise(`{name}.{key} is read only`)
		end
	end

	function metatable.__tostring(): string
		return name
	end

	-- A table with a locked metatable cannot be frozen, so the lock goes on afterwards.
	table.freeze(setmetatable(fields, metatable))
	metatable.__metatable = "locked"

	return members
end

-- Like `seal`, but the table's functions may be called with a dot or, as in Roblox, a colon.
function strict.service<T>(name: string, members: T & {}, getters: Accessors?, setters: Accessors?): T
	local service = members :: any

	for key, member in service do
		if type(member) == "function" then
			service[key] = function(...: any): ...any
				if rawequal((...), service) then
					return member(select(2, ...))
				end
				return member(...)
			end
		end
	end

	return strict.seal(name, service, getters, setters)
end

-- Returns a client-only service, or on the server a stub that raises an error on any use.
function strict.forClients<T>(name: string, service: T, allowed: { [string]: any }?): T
	if not native.isServer then
		return service
	end

	local function refuse(_: unknown, key: unknown): never
		return native.raise(`{name}.{key} is only for client scripts`)
	end

	return setmetatable(allowed or {}, { __index = refuse, __newindex = refuse, __metatable = "locked" }) :: any
end

-- The internal object that a proxy keeps under `key`. Raises an error if the method was called with a
-- dot.
function strict.behind(face: any, key: unknown, method: string): any
	local found = type(face) == "table" and rawget(face, key)
	return found or native.raise(`{method} is a method: call it with a colon, as :{method}()`)
end

function strict.check(value: unknown, expected: string, what: string): ()
	if type(value) ~= expected then
		native.raise(`{what} expects a {expected}, got {typeof(value)}`)
	end
end

return strict
