--!strict
-- The entry points: all that Rust calls in the runtime.

local costs = require("./costs")
local entity = require("./entity")
local errors = require("./errors")
local game = require("./game")
local native = require("./native")
local notices = require("./notices")
local reload = require("./reload")
local runInConsole = require("./console")
local sandbox = require("./sandbox")
local scheduler = require("./scheduler")
local scripts = require("./scripts")
local services = require("./services")
local signal = require("./signal")
local strict = require("./strict")
local test = require("./test")

if native.isTesting and not native.isServer then
	sandbox.test = test.global
end
table.freeze(sandbox)

local function advance(): ()
	errors.endStreaks(false)
	scheduler.advance()
end

local function update(dt: number, realDt: number): ()
	if not native.isServer then
		notices.fire("RunService.RenderStepped", dt)
	end
	notices.fire("RunService.Stepped", native.time(), dt)
	scheduler.runDeferred()

	scripts.update(dt, realDt)
	notices.fire("RunService.Heartbeat", dt)
	scheduler.runDeferred()
	scheduler.runTimers()
end

local function close(): ()
	signal.fire(game.closing)
	scheduler.runDeferred()
	errors.endStreaks(true)
end

local function forgetEntities(destroyed: { [entity.Entity]: boolean }): ()
	for each in destroyed do
		entity.disconnectAll(each)
		scripts.detach(each)
	end
end

-- Each name that is the engine's, and not Luau's, as "Table.member".
local function listMembers(): (boolean, ...string)
	local names = { "_G.self", "_G.persist", "Entity.attr", "Entity.TransferData" }

	for method in native.Entity do
		table.insert(names, `Entity.{method}`)
	end
	for global, value in sandbox do
		-- selene: allow(global_usage)
		if _G[global] == nil then
			table.insert(names, `_G.{global}`)
			for member in strict.membersOf(value) do
				table.insert(names, `{global}.{member}`)
			end
		end
	end
	return true, table.unpack(names)
end

local function runSource(name: string, beside: string, source: string, ...: any): (boolean, ...any)
	return scripts.call(beside, name, source, ...)
end

local function startTouchControls(): ()
	local path = "@std/widgets/character_controls.lua"
	local succeeded, problem = scripts.call(path, path)
	if not succeeded then
		errors.report(problem)
	end
end

local entryPoints: { [string]: any } = {
	reload = reload,
	attach = scripts.attach,
	listMembers = listMembers,
	advance = advance,
	update = update,
	runDeferred = scheduler.runDeferred,
	close = close,
	startTouchControls = startTouchControls,

	signalOf = entity.signalOf,
	fire = entity.fire,
	forgetEntities = forgetEntities,
	next = next,

	notify = notices.fire,

	loadCases = test.loadCases,
	startCase = test.startCase,
	answerCase = test.answerCase,
	locateCase = test.locateCase,
	runSource = runSource,
	runInConsole = runInConsole,
	takeCosts = costs.take,
}

-- Each service's Luau is a module named for the service, and returns entry points of its own.
for service in services.drafts do
	for name, entryPoint in service ~= "game" and (require :: any)(service) or {} do
		entryPoints[name] = entryPoint
	end
end

return entryPoints
