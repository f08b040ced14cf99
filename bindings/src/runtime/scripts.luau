--!strict
-- Running scripts and modules, each with globals of its own.

local errors = require("./errors")
local native = require("./native")
local notices = require("./notices")
local sandbox = require("./sandbox")
local scheduler = require("./scheduler")
local strict = require("./strict")

type Globals = { [string]: any }
type Script = { owner: scheduler.Owner, globals: Globals }
type Module = {
	path: string,
	-- Those who are waiting for it; nil once it has ended.
	waiters: { () -> () }?,
	-- The module that its top level is waiting for.
	awaiting: Module?,
	value: any,
	failure: string?,
}

local scripts = {}

local running: { Script } = {}
local modules: { [string]: Module } = {}
local moduleOnThread: { [thread]: Module } = setmetatable({}, { __mode = "k" }) :: any
local persisted: { [string]: { [string]: any } } = {}

local Environment = table.freeze({ __index = sandbox, __metatable = "locked" })

local builtIn: { [string]: any } = {}
if native.isHost then
	native.host.Changed = notices.declare("host.Changed")
	builtIn["@host"] = strict.seal("host", native.host, native.hostView)
end

local requireFrom: (path: string, request: string) -> any

local function persist(path: string, name: string, defaults: { [any]: any }?): { [any]: any }
	strict.check(name, "string", "persist")
	strict.check(defaults or {}, "table", "the defaults of persist")

	persisted[path] = persisted[path] or {}
	local state = persisted[path][name] or defaults or {}
	persisted[path][name] = state

	for key, value in defaults or {} do
		if state[key] == nil then
			state[key] = value
		end
	end

	return state
end

local function newGlobals(path: string): Globals
	local globals: Globals = {}

	function globals.require(request: string): any
		return requireFrom(path, request)
	end

	function globals.persist(name: string, defaults: { [any]: any }?): { [any]: any }
		return persist(path, name, defaults)
	end

	globals._G = globals
	return setmetatable(globals, Environment) :: any
end

local function startModule(module: Module): ()
	local function finish(value: any, failure: string?): ()
		local waiters = module.waiters or {}
		module.value, module.failure, module.waiters = value, failure, nil

		for _, wake in waiters do
			wake()
		end
	end

	local chunk, problem = native.loadFile(module.path, newGlobals(module.path))
	if not chunk then
		return finish(nil, problem)
	end

	scheduler.run(scheduler.newOwner(), function(thread: thread, succeeded: boolean, result: any): ()
		finish(result, if succeeded then nil else errors.message(thread, result))
	end, function(): any
		moduleOnThread[coroutine.running()] = module
		return chunk()
	end)
end

local function refuseCycle(requirer: Module?, module: Module): ()
	local cycle = {}
	local link: Module? = module

	while link do
		table.insert(cycle, link.path)
		if link == requirer then
			native.raise(`require cycle: {table.concat(cycle, " -> ")} -> {module.path}`)
		end
		link = link.awaiting
	end
end

function requireFrom(from: string, request: string): any
	if builtIn[request] then
		return builtIn[request]
	end

	local path = native.require(request, from)
	local isNew = modules[path] == nil
	local module: Module = modules[path] or { path = path, waiters = {} }
	modules[path] = module

	if module.waiters then
		local requirer = moduleOnThread[coroutine.running()] or { path = from }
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

local function register(globals: Globals): scheduler.Owner
	local owner = scheduler.newOwner()

	table.insert(running, { owner = owner, globals = globals })
	return owner
end

function scripts.start(path: string): ()
	local globals = newGlobals(path)
	local chunk, problem = native.loadFile(path, globals)

	if chunk then
		scheduler.run(register(globals), nil, chunk)
	else
		errors.report(problem)
	end
end

-- Runs a file or, given source, that in its name. It returns as pcall does, and is done waiting
-- when the script first waits; an error after that is logged.
function scripts.call(path: string, name: string, source: string?, ...: any): (boolean, ...any)
	local globals = newGlobals(path)
	local chunk, problem = (if source then native.loadSource else native.loadFile)(name, globals, source)
	if not chunk then
		return false, problem
	end

	local results, hasReturned = nil, false

	scheduler.run(register(globals), function(thread: thread, succeeded: boolean, ...: any): ()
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

function scripts.update(dt: number): ()
	for _, script in running do
		local update = rawget(script.globals, "Update")

		if type(update) == "function" then
			scheduler.run(script.owner, nil, update, dt)
			scheduler.runDeferred()
		end
	end
end

return scripts
