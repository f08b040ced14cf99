--!strict
-- The entry points: all that Rust calls in the runtime.

local entity = require("./entity")
local errors = require("./errors")
local eventTable = require("./event_table")
local game = require("./game")
local input = require("./input")
local native = require("./native")
local notices = require("./notices")
local sandbox = require("./sandbox")
local scheduler = require("./scheduler")
local scripts = require("./scripts")
local signal = require("./signal")
local test = require("./test")

if native.isTesting and not native.isServer then
	sandbox.test = test.global
end
table.freeze(sandbox)

local function advance(): ()
	errors.endStreaks(false)
	scheduler.advance()
end

local function update(dt: number): ()
	scripts.update(dt)
	scheduler.runTimers()
end

local function close(): ()
	signal.fire(game.closing)
	scheduler.runDeferred()
	errors.endStreaks(true)
end

local function runSource(name: string, beside: string, source: string, ...: any): (boolean, ...any)
	return scripts.call(beside, name, source, ...)
end

return {
	startScript = scripts.start,
	advance = advance,
	update = update,
	runDeferred = scheduler.runDeferred,
	close = close,

	signalOf = entity.signalOf,
	fire = entity.fire,
	disconnectAll = entity.disconnectAll,
	next = next,
	fireAction = input.fireAction,
	notify = notices.fire,

	clearRows = eventTable.clearRows,
	addRow = eventTable.addRow,
	announceRows = eventTable.announceRows,

	loadCases = test.loadCases,
	startCase = test.startCase,
	answerCase = test.answerCase,
	locateCase = test.locateCase,
	runSource = runSource,
}
