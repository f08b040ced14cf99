--!strict
-- Running scripts and modules, each with globals of its own.

local classes = require("./classes")
local costs = require("./costs")
local errors = require("./errors")
local native = require("./native")
local notices = require("./notices")
local persist = require("./persist")
local reading = require("./reading")
local sandbox = require("./sandbox")
local scheduler = require("./scheduler")
local strict = require("./strict")

type Entity = any
type Globals = { [string]: any }

-- One run of one file.
export type Unit = {
	owner: scheduler.Owner,
	path: string,
	-- A test's source is "loose": it is not a file of the game's, and nothing reloads it.
	kind: "script" | "module" | "loose",
	entity: Entity?,
	globals: Globals,
	requires: { [string]: boolean },
	-- The unit required a missing module, so any file change reloads it.
	lacksModule: boolean?,
	-- The unit required a module by an alias, so a change to any `.luaurc` reloads it.
	usesAlias: boolean?,
	-- The unit's top level raised an error, so any file change reloads it.
	hasFailed: boolean?,
	-- For a module that is still loading: the callbacks that wait for it, and the module that it waits for.
	waiters: { () -> () }?,
	awaiting: Unit?,
	value: any,
	failure: string?,
}

local scripts = {}

local units: { [scheduler.Owner]: Unit } = {}
local modules: { [string]: Unit } = {}
local moduleOnThread: { [thread]: Unit } = setmetatable({}, { __mode = "k" }) :: any
local attached: { [Entity]: { [string]: Unit } } = {}

-- The units in `Update` order; nil when the list must be rebuilt.
local updating: { Unit }? = nil

-- The paths of attached scripts that timed out. They are not run for their other entities either.
local runaways: { [string]: boolean } = {}
-- The paths of attached scripts that have ended, and may have left entities behind.
local retired: { [scheduler.Owner]: string } = {}
local retiredSinceSweep = 0

scripts.units, scripts.attached = units, attached
scripts.runaways, scripts.retired = runaways, retired

scheduler.setOnOverdue(function(owner: scheduler.Owner): ()
	local culprit = units[owner]
	if not (culprit and culprit.entity) then
		return
	end

	runaways[culprit.path] = true
	for _, unit in units do
		if unit.path == culprit.path then
			scheduler.stop(unit.owner)
		end
	end
end)

local RETIREMENTS_PER_SWEEP = 4096

local Environment = table.freeze({ __index = sandbox, __metatable = "locked" })

-- What a file's globals fall back on: the sandbox, less the newer names that the file has made its own.
local function environmentOf(path: string): any
	local own = native.ownGlobals(path)
	if #own == 0 then
		return Environment
	end

	local visible = table.clone(sandbox)
	for _, name in own do
		visible[name] = nil
	end
	return table.freeze({ __index = table.freeze(visible), __metatable = "locked" })
end

local builtIn: { [string]: any } = {}
if native.isShell then
	native.shell.Changed = notices.declare("shell.Changed")
	native.shell.QuitRequested = notices.declare("shell.QuitRequested")
	builtIn["@shell"] = strict.seal("shell", native.shell, native.shellView)
end

local requireFrom: (from: Unit, request: string) -> any

local function newUnit(kind: "script" | "module" | "loose", path: string, entity: Entity?): Unit
	local globals: Globals = { self = entity }
	local unit: Unit = { owner = scheduler.newOwner(), path = path, kind = kind, globals = globals, requires = {} }

	function globals.require(request: string): any
		return requireFrom(unit, request)
	end

	function globals.persist(name: string, defaults: { [any]: any }?): { [any]: any }
		return persist.get(entity, path, name, defaults)
	end

	globals._G = setmetatable(globals, if kind == "loose" then Environment else environmentOf(path))
	if kind ~= "loose" then
		costs.assign(unit.owner, path)
	end
	unit.entity, units[unit.owner], updating = entity, unit, nil
	return unit
end

-- Stops a unit and cleans up all that it owns, except its entities, which are left to the caller.
function scripts.drop(unit: Unit, letsThingsFinish: boolean?): ()
	units[unit.owner], updating = nil, nil
	if modules[unit.path] == unit then
		modules[unit.path] = nil
	elseif unit.entity and attached[unit.entity] then
		attached[unit.entity][unit.path] = nil
	end
	scheduler.stop(unit.owner, letsThingsFinish)
end

local function startModule(module: Unit): ()
	local function finish(value: any, failure: string?): ()
		local waiters: { () -> () } = module.waiters or {}
		module.value, module.failure, module.waiters = value, failure, nil
		classes.adopt(module.path, value)
		for _, wake in waiters do
			wake()
		end
	end

	-- A data file gives true, and its value in the place of a problem.
	local chunk, problem = native.loadFile(module.path, module.globals)
	if not chunk then
		return finish(nil, problem)
	elseif chunk == true then
		return finish(problem, nil)
	end

	scheduler.run(module.owner, function(thread: thread, succeeded: boolean, result: any): ()
		finish(result, if succeeded then nil else errors.message(thread, result))
	end, function(): any
		moduleOnThread[coroutine.running()] = module
		return chunk(module.path)
	end)
end

local function newModule(path: string): Unit
	local module = newUnit("module", path)
	modules[path], module.waiters, reading.moduleOwners[path] = module, {}, module.owner
	return module
end

-- Runs a module that nothing has required yet.
function scripts.load(path: string): ()
	if not modules[path] then
		startModule(newModule(path))
	end
end

local function refuseCycle(requirer: Unit?, module: Unit): ()
	local cycle = {}
	local link: Unit? = module

	while link do
		table.insert(cycle, link.path)
		if link == requirer then
			native.raise(`require cycle: {table.concat(cycle, " -> ")} -> {module.path}`)
		end
		link = link.awaiting
	end
end

function requireFrom(from: Unit, request: string): any
	if builtIn[request] then
		return builtIn[request]
	end

	-- A script may call a module's function that calls `require`. Both units then depend on the result.
	local caller = units[native.owner()] or from
	local lackedOne = caller.lacksModule
	caller.lacksModule = true
	local path = native.require(request, from.path)
	caller.lacksModule, caller.requires[path], from.requires[path] = lackedOne, true, true

	if string.sub(request, 1, 1) == "@" and string.sub(path, 1, 1) ~= "@" then
		caller.usesAlias, from.usesAlias = true, true
	end

	local isNew = modules[path] == nil
	local module = modules[path] or newModule(path)

	if module.waiters then
		local requirer: any = moduleOnThread[coroutine.running()] or {}
		refuseCycle(requirer, module)

		requirer.awaiting = module
		if isNew then
			startModule(module)
		end
		if module.waiters then
			local thread, ticket = scheduler.park("require")
			table.insert(module.waiters, function(): ()
				scheduler.wake(thread, ticket)
			end)
			coroutine.yield()
		end
		requirer.awaiting = nil
	end

	if module.failure then
		error(module.failure, 0)
	end
	return module.value
end

-- The attached scripts that have been looked at, which would otherwise warn once for each entity.
local warned: { [string]: boolean } = {}

-- A function that is named as Update is but for its case, and that nothing else in its file names, is a slip.
local function warnOfMisnamedUpdate(unit: Unit): ()
	local misnamed = rawget(unit.globals, "update")

	if type(misnamed) == "function" and not rawget(unit.globals, "Update") and not warned[unit.path] then
		warned[unit.path] = unit.entity ~= nil
		if native.timesNamed(unit.path, "update") == 1 then
			native.log.warn(`{unit.path}:{debug.info(misnamed, "l")}: update is never called; name it Update`)
		end
	end
end

-- Starts a script. One that does not compile still gets a unit, so that fixing it reloads it.
function scripts.start(path: string, entity: Entity?): ()
	local unit = newUnit("script", path, entity)
	if entity then
		attached[entity][path] = unit
	end

	local chunk, problem = native.loadFile(path, unit.globals, entity ~= nil)
	if runaways[path] then
		scheduler.stop(unit.owner)
	elseif chunk then
		scheduler.run(unit.owner, function(thread: thread, succeeded: boolean, raised: unknown): ()
			if not succeeded then
				unit.hasFailed = scheduler.isLive(unit.owner)
				errors.report(errors.describe(thread, raised))
			else
				warnOfMisnamedUpdate(unit)
			end
		end, chunk)
		scheduler.runDeferred()
	else
		errors.log(problem)
	end
end

export type Start = { path: string, entity: Entity? }

-- Adds to `starts` an entity's scripts that have not started, and returns the units that it no longer
-- lists.
function scripts.compare(entity: Entity, starts: { Start }): { Unit }
	attached[entity] = attached[entity] or {}
	local unnamed, seen = table.clone(attached[entity]), {}

	for _, path in native.reload.scriptsOf(entity) do
		if not (attached[entity][path] or seen[path]) then
			table.insert(starts, { path = path, entity = entity })
		end
		unnamed[path], seen[path] = nil, true
	end

	local surplus = {}
	for _, unit in unnamed do
		table.insert(surplus, unit)
	end
	return surplus
end

-- Starts scripts in path order, and for one path in the order given.
function scripts.startAll(starts: { Start }): ()
	local places = {}
	for place, start in starts do
		places[start] = place
	end
	table.sort(starts, function(a: Start, b: Start): boolean
		return if a.path == b.path then places[a] < places[b] else a.path < b.path
	end)

	for _, start in starts do
		local entity = start.entity
		if not entity or attached[entity] and not attached[entity][start.path] then
			scripts.start(start.path, entity)
		end
	end
end

function scripts.attach(entities: { Entity }): ()
	local starts = {}
	for _, entity in entities do
		for _, unit in scripts.compare(entity, starts) do
			scripts.drop(unit)
		end
	end
	scripts.startAll(starts)
end

local function retire(unit: Unit): ()
	scripts.drop(unit, true)

	retiredSinceSweep = (retiredSinceSweep + 1) % RETIREMENTS_PER_SWEEP
	if retiredSinceSweep == 0 then
		local all = table.clone(retired)
		table.clear(retired)

		for _, entity in native.reload.ownedBy(all) do
			local owner = native.reload.ownerOf(entity)
			retired[owner] = all[owner]
		end
	end
	retired[unit.owner] = unit.path
end

-- Stops a destroyed entity's scripts. Entities that they made, such as a bullet's explosion, stay until
-- the script's file is reloaded.
function scripts.detach(entity: Entity): ()
	for _, unit in attached[entity] or {} :: { [string]: Unit } do
		retire(unit)
	end
	attached[entity] = nil
	persist.forgetEntity(entity)
end

-- Makes globals and an owner for code that is in no file, which requires modules as a file at `path` would.
function scripts.newLoose(path: string): Unit
	return newUnit("loose", path)
end

-- Runs a file, or `source` under that name, and returns as pcall does. If the script yields, this returns
-- true at once, and any later error is logged.
function scripts.call(path: string, name: string, source: string?, ...: any): (boolean, ...any)
	local unit = newUnit("loose", path)
	local chunk, problem = (if source then native.loadSource else native.loadFile)(name, unit.globals, source)
	if not chunk then
		return false, problem
	end

	local results, hasReturned = nil, false
	scheduler.run(unit.owner, function(thread: thread, succeeded: boolean, ...: any): ()
		if not hasReturned then
			results = if succeeded then table.pack(true, ...) else table.pack(false, errors.describe(thread, ...))
		elseif not succeeded then
			errors.report(errors.describe(thread, ...))
		end
	end, chunk, ...)

	hasReturned = true
	if results then
		return table.unpack(results, 1, results.n)
	end
	return true
end

local function inUpdateOrder(): { Unit }
	local list = {}
	for _, unit in units do
		if unit.kind ~= "module" then
			table.insert(list, unit)
		end
	end

	table.sort(list, function(a: Unit, b: Unit): boolean
		if a.kind ~= b.kind then
			return a.kind == "script"
		end
		return if a.kind == "loose" or a.path == b.path then a.owner < b.owner else a.path < b.path
	end)
	return list
end

function scripts.update(dt: number, realDt: number): ()
	local list = updating or inUpdateOrder()
	updating = list

	for _, unit in list do
		local update = rawget(unit.globals, "Update")
		if type(update) == "function" then
			scheduler.run(unit.owner, nil, update, dt, realDt)
			scheduler.runDeferred()
		end
	end
end

return scripts
