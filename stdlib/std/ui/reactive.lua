--!strict
-- States, and values that are worked out from them.
--
-- A computed value is pulled, and never pushed to: it checks its sources when it is read. So none is
-- ever seen half updated, and nothing keeps one alive. Only a watcher connects to anything, and it
-- connects straight to the states, by signals, which a reload disconnects.

local check = require("../check")
local types = require("../types")

local LONGEST_FEEDBACK = 100

-- A computed value's dependencies. Their order matters, since an early one may guard a later one.
type Reads = { order: { any }, versions: { [any]: number } }

local reactive = {}

-- A global version counter, incremented by every write to any state.
local clock = 0
local watchersMade = 0
-- Never fires. A connection to it keeps a watcher, and so the states that it reads, from being collected.
local forever = Signal.new()
local readers: { [thread]: Reads? } = setmetatable({}, { __mode = "k" }) :: any
local batches: { [thread]: { any }? } = setmetatable({}, { __mode = "k" }) :: any

local State, Computed = {}, {}
State.__index, Computed.__index = State, Computed

-- Whether a write counts as a change. A table always does, since it may have been changed in place.
local function differs(new: unknown, old: unknown): boolean
	return type(new) == "table" or new ~= old and (new == new or old == old)
end

local function noteRead(source: any): ()
	local reads = readers[coroutine.running()]
	if reads and not reads.versions[source] then
		reads.versions[source] = source.version
		table.insert(reads.order, source)
	end
end

local function refresh(self: any): ()
	if not self.compute or self.checkedAt == clock then
		return
	elseif self.isComputing then
		check.fail("a computed value cannot depend on itself")
	end

	local isStale = self.checkedAt == nil
	for _, source in self.order do
		refresh(source)
		if source.version ~= self.versions[source] then
			isStale = true
			break
		end
	end

	if isStale then
		local thread = coroutine.running()
		local outer, reads = readers[thread], { order = {}, versions = {} }
		readers[thread], self.isComputing = reads, true

		local succeeded, result = pcall(self.compute)
		readers[thread], self.isComputing = outer, false

		if not succeeded or self.failure or differs(result, self.value) then
			self.version += 1
		end
		self.versions, self.order = reads.versions, reads.order
		self.value, self.failure = result, not succeeded
	end
	self.checkedAt = clock
end

local function current(self: any): any
	if self.failure then
		error(self.value, 0)
	end
	return self.value
end

local function checkColon(self: unknown, class: any, method: string): ()
	if getmetatable(self :: any) ~= class then
		check.fail(`{method} is a method: call it with a colon, as :{method}()`)
	end
end

function State.get(self: any): any
	checkColon(self, State, "get")
	noteRead(self)
	return self.value
end

function State.set(self: any, value: any): ()
	checkColon(self, State, "set")
	local thread = coroutine.running()

	if readers[thread] then
		check.fail("a computed value cannot set a state; use ui.watch")
	elseif not differs(value, self.value) then
		return
	end

	clock += 1
	self.value, self.version = value, self.version + 1

	local batch = batches[thread]
	if batch then
		table.insert(batch, self)
	elseif self.changed then
		self.changed:Fire()
	end
end

function State.update(self: any, change: (any) -> any): ()
	checkColon(self, State, "update")
	self:set(check.type(change, "function", "update")(self.value))
end

function Computed.get(self: any): any
	checkColon(self, Computed, "get")
	refresh(self)
	noteRead(self)
	return current(self)
end

function Computed.set(): never
	return check.fail("a computed value cannot be set; set a state that it reads")
end

local function refuseText(): never
	return check.fail("this is a state and not its value; read it with :get()")
end
State.__tostring, State.__concat, Computed.__tostring, Computed.__concat =
	refuseText, refuseText, refuseText, refuseText

function reactive.state<T>(value: T): types.State<T>
	return setmetatable({ value = value, version = 0 }, State) :: any
end

function reactive.computed<T>(compute: () -> T): types.Readable<T>
	check.type(compute, "function", "ui.computed")
	return setmetatable({ compute = compute, version = 0, order = {} }, Computed) :: any
end

function reactive.isState(value: unknown): boolean
	return getmetatable(value :: any) == State
end

function reactive.isReadable(value: unknown): boolean
	local class = getmetatable(value :: any)
	return class == State or class == Computed
end

-- Converts a Bindable to a Readable: a function becomes a computed value, and a plain value a constant.
function reactive.readable<T>(value: types.Bindable<T>): types.Readable<T>
	if type(value) == "function" then
		return reactive.computed(value)
	end
	return if reactive.isReadable(value) then value :: any else reactive.state(value)
end

-- Reads a value without recording a dependency on it.
function reactive.peek<T>(source: types.Readable<T>): T
	refresh(source)
	return current(source)
end

function reactive.batch(work: () -> ...any): ()
	local thread = coroutine.running()
	if batches[thread] then
		return work()
	end

	local written = {}
	batches[thread] = written
	local succeeded, problem = pcall(work)
	batches[thread] = nil

	-- The oldest watcher runs first, so that a list removes a child before the
	-- child's bindings see its item gone.
	local due, ages = {}, {}
	for _, state in written do
		if state.changed then
			state.changed:Fire(due)
		end
	end
	for age in due do
		table.insert(ages, age)
	end

	table.sort(ages)
	for _, age in ages do
		due[age]:Fire()
	end

	if not succeeded then
		error(problem, 0)
	end
end

local function collectStates(source: any, found: { [any]: boolean }): { [any]: boolean }
	if found[source] == nil then
		found[source] = source.compute == nil
		for _, inner in source.order or {} do
			collectStates(inner, found)
		end
	end
	return found
end

-- Calls back now and after each change, until it is stopped, `entity` is destroyed or its script is reloaded.
function reactive.watch<T>(watched: types.Bindable<T>, callback: (T) -> (), entity: Entity?): () -> ()
	check.type(callback, "function", "ui.watch")
	check.type(entity, "Entity?", "the last argument of ui.watch")

	local source: any, connections: { [any]: Connection } = reactive.readable(watched), {}
	local seen, ending: Connection?, running: thread?, isStopped = nil, nil, nil, false
	local run: () -> ()

	watchersMade += 1
	local age = watchersMade

	-- After a batch, the watcher is run in its turn through a signal, so that it runs
	-- as part of its own script.
	local function onChanged(due: { [number]: any }?): ()
		if not due then
			run()
		elseif not due[age] then
			due[age] = Signal.new()
			due[age]:Once(run)
		end
	end

	local function connectTo(states: { [any]: boolean }): ()
		for state, connection in connections do
			if not states[state] then
				connection:Disconnect()
				connections[state] = nil
			end
		end

		for state, isState in states do
			if isState and not connections[state] then
				state.changed = state.changed or Signal.new()
				connections[state] = state.changed:Connect(onChanged)
			end
		end
	end

	local function stop(): ()
		isStopped = true
		connectTo({})
		if ending then
			ending:Disconnect()
		end
	end

	function run(): ()
		-- A callback that writes what it watches is called again once it has returned.
		if running and coroutine.status(running) == "normal" then
			return
		end

		for _ = 1, LONGEST_FEEDBACK do
			if isStopped or entity and not entity:IsAlive() then
				return stop()
			end

			refresh(source)
			if source.compute or seen == nil then
				connectTo(collectStates(source, {}))
			end
			if seen == source.version then
				return
			end

			seen, running = source.version, coroutine.running()
			local succeeded, problem = pcall(function(): ...any
				callback(current(source))
			end)

			running = nil
			if not succeeded then
				error(problem, 0)
			end
		end
		check.fail("a watcher has changed what it watches 100 times in a row")
	end

	ending = if entity then entity.Destroying:Once(stop) else forever:Once(stop)
	run()
	return stop
end

return reactive
