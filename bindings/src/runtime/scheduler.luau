--!strict
-- Threads, their owners, and `task`. Every call into a game's code goes through `resume`.

local costs = require("./costs")
local errors = require("./errors")
local native = require("./native")
local strict = require("./strict")
local timers = require("./timers")

local LONGEST_DEFER_CHAIN = 100
-- Game time is a sum of steps, so sixty of them can fall just short of a second.
local TIME_TOLERANCE = 1e-6
local FEWEST_TIMERS_TO_SWEEP = 256
local WEAK_KEYS = table.freeze({ __mode = "k" })

export type Owner = number
type Work = thread | (...any) -> ...any
-- Cleans up something that a stopped owner had. With `letsItFinish`, a finite sound or tween plays on.
type Undo = (thing: any, letsItFinish: boolean?) -> ()
type Finisher = (thread: thread, succeeded: boolean, ...any) -> ()
-- What a thread waits on, and how it stops waiting.
type Wait = { leave: (any) -> () }
type Wakeup = timers.Timer

type Clock = { now: number, timers: { Wakeup }, timersAtNextSweep: number }

local scheduler = {}

local step = 0
local lastTicket = 0
local lastOwner = 0
local deferDepth = 0

local gameClock: Clock = { now = 0, timers = {}, timersAtNextSweep = FEWEST_TIMERS_TO_SWEEP }
local realClock: Clock = { now = 0, timers = {}, timersAtNextSweep = FEWEST_TIMERS_TO_SWEEP }
local deferred: { Wakeup } = {}
-- The owners that may still run, each with its clean-up functions. Owner 0 is the engine.
local live: { [Owner]: { [any]: Undo } } = { [0] = {} }
-- As `live`, for the things that may be collected while their owner runs.
local weaklyOwned: { [Owner]: { [any]: Undo } } = {}

-- Each thread's latest ticket. A wake-up with an older ticket, or for a cancelled thread, is ignored.
local tickets: { [thread]: number } = setmetatable({}, { __mode = "k" }) :: any
local cancelled: { [thread]: boolean } = setmetatable({}, { __mode = "k" }) :: any
local finishers: { [thread]: Finisher } = setmetatable({}, { __mode = "k" }) :: any

-- A wait refers to its thread, so the values are weak too. Otherwise neither could ever be collected.
local waits: { [thread]: Wait } = setmetatable({}, { __mode = "kv" }) :: any

local onOverdue: (Owner) -> ()

-- Sets the callback for an owner that has been stopped for running too long.
function scheduler.setOnOverdue(callback: (Owner) -> ()): ()
	onOverdue = callback
end

function scheduler.newOwner(): Owner
	lastOwner += 1
	live[lastOwner] = {}
	return lastOwner
end

function scheduler.nextOwner(): Owner
	return lastOwner + 1
end

function scheduler.isLive(owner: Owner): boolean
	return live[owner] ~= nil
end

-- Registers `undo(thing)` to be called when the owner is stopped; nil unregisters it. If the owner has
-- already stopped, `undo` is called at once.
function scheduler.own<T>(owner: Owner, thing: T, undo: ((T, boolean?) -> ())?): ()
	if live[owner] then
		live[owner][thing] = undo :: Undo
	elseif undo then
		undo(thing, true)
	end
end

-- Like `own`, but does not keep `thing` alive.
function scheduler.ownWeakly<T>(owner: Owner, thing: T, undo: ((T) -> ())?): ()
	if live[owner] then
		weaklyOwned[owner] = weaklyOwned[owner] or setmetatable({}, WEAK_KEYS) :: any
		weaklyOwned[owner][thing] = undo :: Undo
	elseif undo then
		undo(thing)
	end
end

function scheduler.stop(owner: Owner, letsThingsFinish: boolean?): ()
	local things: { [any]: Undo }, weakThings = live[owner] or {}, weaklyOwned[owner]
	live[owner], weaklyOwned[owner], costs.categoryOf[owner] = nil, nil, nil

	for thing, undo in things do
		undo(thing, letsThingsFinish)
	end
	if weakThings then
		for thing, undo in weakThings do
			undo(thing)
		end
	end
end

local function leaveWait(thread: thread): ()
	local wait = waits[thread]
	if wait then
		waits[thread] = nil
		wait:leave()
	end
end

local function finish(thread: thread, succeeded: boolean, ...: any): ()
	local finisher = finishers[thread]

	if finisher then
		finishers[thread] = nil
		finisher(thread, succeeded, ...)
	elseif not succeeded then
		errors.report(errors.describe(thread, ...))
	end
end

local function afterResume(thread: thread, overdue: string?, succeeded: boolean, ...: any): ()
	if overdue then
		scheduler.stop(native.owner(thread))
		onOverdue(native.owner(thread))
		finish(thread, false, overdue)
	elseif not succeeded or coroutine.status(thread) == "dead" then
		finish(thread, succeeded, ...)
	end
end

local function resume(thread: thread, ...: any): ()
	if coroutine.status(thread) == "suspended" and not cancelled[thread] and live[native.owner(thread)] then
		tickets[thread] = nil
		leaveWait(thread)
		afterResume(thread, native.timed(if costs.isTiming then costs.resume else coroutine.resume, thread, ...))
	end
end

-- Calls a function on a new thread. A `finisher` is told how it ends, and no error is logged.
function scheduler.run(owner: Owner, finisher: Finisher?, callback: (...any) -> ...any, ...: any): ()
	local thread = coroutine.create(callback)

	native.setOwner(thread, owner, costs.categoryOf[owner])
	if finisher then
		finishers[thread] = finisher
	end
	resume(thread, ...)
end

local function issueTicket(thread: thread): number
	lastTicket += 1
	tickets[thread] = lastTicket
	return lastTicket
end

-- Returns the running thread and the ticket that wakes it. The caller then yields.
function scheduler.park(what: string): (thread, number)
	if not coroutine.isyieldable() then
		native.raise(
			`{what} cannot wait here, inside a metamethod or a callback such as table.sort's or Store.Update's`
		)
	end

	local thread = coroutine.running()
	return thread, issueTicket(thread)
end

-- `wait:leave()` is called when the thread is next resumed, by whatever means, or is cancelled.
function scheduler.setWait(thread: thread, wait: Wait): ()
	waits[thread] = wait
end

function scheduler.wake(thread: thread, ticket: number, ...: any): ()
	if tickets[thread] == ticket then
		resume(thread, ...)
	end
end

local function wakeUp(wakeup: Wakeup, now: number): ()
	local arguments = wakeup.arguments

	if arguments then
		scheduler.wake(wakeup.thread, wakeup.ticket, table.unpack(arguments, 1, arguments.n))
	else
		scheduler.wake(wakeup.thread, wakeup.ticket, now - wakeup.since)
	end
end

local function newWakeup(now: number, thread: thread, ticket: number, seconds: number, arguments: any): Wakeup
	return { thread = thread, ticket = ticket, arguments = arguments, due = now + seconds, step = step, since = now }
end

-- Drops the timers that can wake nothing, which would otherwise keep their threads alive until they are due.
local function sweep(clock: Clock): ()
	local old = clock.timers
	clock.timers = {}

	for _, timer in old do
		local thread = timer.thread
		if tickets[thread] == timer.ticket and live[native.owner(thread)] and coroutine.status(thread) ~= "dead" then
			timers.push(clock.timers, timer)
		end
	end
	clock.timersAtNextSweep = math.max(#clock.timers * 2, FEWEST_TIMERS_TO_SWEEP)
end

function scheduler.sweepTimers(): ()
	sweep(gameClock)
	sweep(realClock)
end

local function addTimer(clock: Clock, thread: thread, ticket: number, seconds: number, arguments: any): ()
	if #clock.timers >= clock.timersAtNextSweep then
		sweep(clock)
	end
	if seconds < math.huge then
		timers.push(clock.timers, newWakeup(clock.now, thread, ticket, seconds, arguments))
	end
end

function scheduler.advance(): ()
	gameClock.now, realClock.now = native.time(), native.realTime()
	step += 1
end

function scheduler.runDeferred(): ()
	while #deferred > 0 do
		local batch = deferred
		deferred = {}
		deferDepth += 1

		for _, wakeup in batch do
			wakeUp(wakeup, 0)
		end
	end

	deferDepth = 0
end

-- A timer set during this step waits for the next, however short it is.
local function firstDue(clock: Clock): Wakeup?
	local timer = clock.timers[1]
	return if timer and timer.due <= clock.now + TIME_TOLERANCE and timer.step < step then timer else nil
end

-- The two clocks' timers run in one order, the most overdue first. Ctrl-C does not wait for the rest.
function scheduler.runTimers(): ()
	while true do
		local timer, real, clock = firstDue(gameClock), firstDue(realClock), gameClock

		if real and timer then
			local lead = (realClock.now - real.due) - (gameClock.now - timer.due)
			real = if lead > 0 or lead == 0 and real.ticket < timer.ticket then real else nil
		end
		if real then
			timer, clock = real, realClock
		end
		if not timer or native.isQuitting() then
			return
		end

		timers.removeFirst(clock.timers)
		wakeUp(timer, clock.now)
		scheduler.runDeferred()
	end
end

local function toThread(work: Work, what: string): thread
	if type(work) == "function" then
		return coroutine.create(work)
	elseif type(work) ~= "thread" then
		native.raise(`{what} expects a function or a thread, got {typeof(work)}`)
	elseif coroutine.status(work) == "dead" then
		native.raise(`{what} cannot resume a thread that has ended`)
	end

	return work :: thread
end

local function toSeconds(seconds: number?, what: string): number
	local given = if seconds == nil then 0 else seconds
	strict.check(given, "number", what)

	if given ~= given then
		native.raise(`{what} expects a number, got NaN`)
	end
	return math.max(given, 0)
end

local task = {}

function task.spawn(work: Work, ...: any): thread
	local thread = toThread(work, "task.spawn")
	if coroutine.status(thread) ~= "suspended" then
		native.raise("task.spawn cannot resume a thread that is running; use task.defer")
	end

	resume(thread, ...)
	return thread
end

function task.defer(work: Work, ...: any): thread
	local thread = toThread(work, "task.defer")
	if deferDepth >= LONGEST_DEFER_CHAIN then
		native.raise("task.defer chains are limited to 100 deep; use task.wait() to go on next frame")
	end

	table.insert(deferred, newWakeup(0, thread, issueTicket(thread), 0, table.pack(...)))
	return thread
end

function task.delay(seconds: number?, work: Work, ...: any): thread
	local delay, thread = toSeconds(seconds, "task.delay"), toThread(work, "task.delay")

	addTimer(gameClock, thread, issueTicket(thread), delay, table.pack(...))
	return thread
end

local function waiter(clock: Clock, what: string): (seconds: number?) -> number
	return function(seconds: number?): number
		local delay = toSeconds(seconds, what)
		local thread, ticket = scheduler.park(what)

		addTimer(clock, thread, ticket, delay, nil)
		return coroutine.yield()
	end
end

task.wait, task.waitReal = waiter(gameClock, "task.wait"), waiter(realClock, "task.waitReal")

function task.cancel(thread: thread): ()
	strict.check(thread, "thread", "task.cancel")

	leaveWait(thread)

	if coroutine.status(thread) == "suspended" then
		coroutine.close(thread)
	else
		cancelled[thread] = true
	end
end

scheduler.task = strict.seal("task", task)

return scheduler
