--!strict
-- Gives persisted objects the new version of their class, once its module has run again.

type Table = { [any]: any }

-- Where a class comes from: a module's result, or with a `field`, one table in that result.
type Origin = { path: string, field: string? }

-- `isIndex` marks a metatable of the form `{ __index = Class }`, whose `__index` is what is replaced.
type Orphan = { field: string?, isIndex: boolean }

local classes = {}

-- The objects whose class has been dropped, by the path of its module.
local orphans: { [string]: { [Table]: Orphan } } = {}

local function findOrigins(results: { [string]: unknown }): { [Table]: Origin }
	local origins: { [Table]: Origin } = {}

	for path, result in results do
		for field, value in next, if type(result) == "table" then result :: Table else {} do
			if type(field) == "string" and type(value) == "table" then
				origins[value] = origins[value] or { path = path, field = field }
			end
		end
	end
	-- A module that only passes another's class on is not its origin.
	for path, result in results do
		if type(result) == "table" then
			origins[result :: Table] = { path = path }
		end
	end
	return origins
end

-- Notes which of `objects` have a class from `results`: the values of the modules that are being dropped.
function classes.orphan(objects: { [Table]: boolean }, results: { [string]: unknown }): ()
	local origins = findOrigins(results)

	for object in objects do
		local metatable = getmetatable(object :: any)
		local origin = if type(metatable) == "table"
			then origins[metatable] or origins[rawget(metatable, "__index") :: Table]
			else nil

		if origin then
			local waiting = orphans[origin.path] or setmetatable({}, { __mode = "k" }) :: any
			orphans[origin.path] = waiting
			waiting[object] = { field = origin.field, isIndex = not origins[metatable] }
		end
	end
end

-- Hands a module's new result to the objects that wait for it. If it failed, they wait on.
function classes.adopt(path: string, result: unknown): ()
	local waiting = orphans[path]
	if not waiting or type(result) ~= "table" then
		return
	end

	orphans[path] = nil
	for object, orphan in waiting do
		local class = if orphan.field then rawget(result :: Table, orphan.field) else result

		-- A frozen table refuses the change, and keeps its old class.
		if type(class) == "table" and orphan.isIndex then
			pcall(rawset, getmetatable(object :: any), "__index", class)
		elseif type(class) == "table" then
			pcall(setmetatable, object, class)
		end
	end
end

-- The paths of the modules that objects still wait for, in order.
function classes.awaited(): { string }
	local paths = {}
	for path in orphans do
		table.insert(paths, path)
	end
	table.sort(paths)
	return paths
end

return classes
