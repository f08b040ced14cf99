--!strict
-- `persist`: tables that outlive the run of a script that made them.

local strict = require("./strict")

type Entity = any
type State = { [any]: any }

local persist = {}

-- The key in `states` for scripts that are not attached to an entity.
local STANDALONE = {}

-- The persisted tables, by the script's entity, then its path, then the table's name.
local states: { [Entity]: { [string]: { [string]: State } } } = {}

type Keys = { [any]: Keys }

local DEEPEST_DEFAULT = 16

-- The keys that each table's defaults have ever had, so that a key that a script has cleared stays
-- cleared.
local offered: { [State]: Keys } = setmetatable({}, { __mode = "k" }) :: any

local function fillNewKeys(state: State, defaults: State, known: Keys, depth: number): ()
	for key, value in next, defaults do
		local own = rawget(state, key)

		if own == nil and not known[key] and type(key) ~= "number" and not table.isfrozen(state) then
			state[key] = value
		end
		known[key] = known[key] or {}

		local isRecord = type(value) == "table" and getmetatable(value) == nil and type(key) ~= "number"
		if isRecord and type(rawget(state, key)) == "table" and depth < DEEPEST_DEFAULT then
			fillNewKeys(state[key], value, known[key], depth + 1)
		end
	end
end

function persist.get(entity: Entity?, path: string, name: string, defaults: State?): State
	strict.check(name, "string", "persist")
	strict.check(defaults or {}, "table", "the defaults of persist")

	local byPath = states[entity or STANDALONE] or {}
	local byName = byPath[path] or {}
	local state = byName[name] or defaults or {}
	states[entity or STANDALONE], byPath[path], byName[name] = byPath, byName, state

	offered[state] = offered[state] or {}
	fillNewKeys(state, defaults or {}, offered[state], 1)
	return state
end

function persist.forgetEntity(entity: Entity): ()
	states[entity] = nil
end

function persist.forgetFile(path: string): ()
	for _, byPath in states do
		byPath[path] = nil
	end
end

-- The live entities and the tables that any persisted table holds, at any depth.
function persist.held(): ({ [Entity]: boolean }, { [State]: boolean })
	local held: { [Entity]: boolean }, seen: { [State]: boolean }, pending: { State } = {}, {}, {}

	local function visit(value: any): ()
		if typeof(value) == "Entity" then
			if value:IsAlive() then
				held[value] = true
			end
		elseif type(value) == "table" and not seen[value] and getmetatable(value) ~= "locked" then
			seen[value] = true
			table.insert(pending, value)
		end
	end

	for _, byPath in states do
		visit(byPath)
	end
	while #pending > 0 do
		for key, value in next, table.remove(pending) :: State do
			visit(key)
			visit(value)
		end
	end
	return held, seen
end

return persist
