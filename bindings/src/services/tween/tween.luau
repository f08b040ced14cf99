--!strict
-- `game.Tween`.

local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local signal = require("../../runtime/signal")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

-- What a tween of a table or of attributes writes. `holder` is the table, or the attributes' entity.
type Field = { target: any, holder: any, key: unknown, start: any, hasBegun: boolean, goal: any }

type Tween = { id: number, owner: scheduler.Owner, finished: signal.Signal, isEndless: boolean, field: Field? }

local running: { [number]: Tween } = {}
local byField: { [any]: { [unknown]: Tween } } = {}

-- The private key under which a script's proxy keeps its tween.
local INNER = newproxy()

local function forget(self: Tween): ()
	running[self.id] = nil
	scheduler.own(self.owner, self, nil)

	local field = self.field
	local tweens = field and byField[field.holder]
	if field and tweens and tweens[field.key] == self then
		tweens[field.key] = nil
		if not next(tweens) then
			byField[field.holder] = nil
		end
	end
end

local function cancel(self: Tween, letsItFinish: boolean?): ()
	if self.isEndless or not letsItFinish then
		native.cancelTween(self.id)
		forget(self)
		signal.disconnectAll(self.finished)
	end
end

local methods = {}

for name, retime in native.tween do
	methods[name] = function(face: any, value: unknown): any
		local self: Tween = strict.behind(face, INNER, name)
		local isEndless = retime(self.id, value)

		if isEndless ~= nil then
			self.isEndless = isEndless
		end
		if self.isEndless and not scheduler.isLive(self.owner) then
			cancel(self)
		end
		return face
	end
end

function methods.Cancel(face: any): ()
	cancel(strict.behind(face, INNER, "Cancel"))
end

local Face = table.freeze({
	__metatable = "locked",
	__index = strict.seal("a tween", methods),
	__newindex = function(_: unknown, key: unknown): ()
		native.raise(`a tween's {key} cannot be assigned`)
	end,
	__tostring = function(): string
		return "Tween"
	end,
})

local members = services.drafts.Tween.members
local start = members.TweenProperty

local function lerp(from: any, to: any, share: number): any
	return from + (to - from) * share
end

local MIXERS: { [string]: (from: any, to: any, share: number) -> any } = {
	number = lerp,
	vector = lerp,
	UDim2 = function(from: UDim2, to: UDim2, share: number): UDim2
		return from:Lerp(to, share)
	end,
}

local function takeField(target: any, key: unknown, given: any): Field
	local isTable, now = type(target) == "table", target[key]
	local goal = if type(now) == "vector" and type(given) == "string" then native.Color3.fromHex(given) else given

	if isTable and table.isfrozen(target) then
		native.raise(`{key} cannot be tweened: a tween cannot write to a service or a frozen table`)
	elseif not MIXERS[typeof(now)] then
		native.raise(`{key} cannot be tweened: it is {typeof(now)}, and not a number, a vector or a UDim2`)
	elseif typeof(goal) ~= typeof(now) or goal ~= goal then
		native.raise(`{key} is a {typeof(now)}, so its goal must be one too; got {goal}`)
	end

	local holder = if isTable then target else native.holderOf(target)
	return { target = target, holder = holder, key = key, start = now, hasBegun = false, goal = goal }
end

function members.TweenProperty(target: any, key: any, goal: any, seconds: number): any
	local isField = type(target) == "table" or typeof(target) == "Attributes"
	local field = if isField then takeField(target, key, goal) else nil

	local id = if field then native.startFreeTween(seconds) else start(target, key, goal, seconds)
	local finished = signal.new("Finished")
	local self: Tween = { id = id, owner = native.owner(), finished = finished, isEndless = false, field = field }

	if field then
		local old = byField[field.holder] and byField[field.holder][key]
		if old then
			cancel(old)
		end

		byField[field.holder] = byField[field.holder] or {}
		byField[field.holder][key] = self
	end

	running[id] = self
	scheduler.own(self.owner, self, cancel)
	return setmetatable({ [INNER] = self, Finished = self.finished.face }, Face)
end

local function ended(id: number, hasArrived: boolean): ()
	local self = running[id]
	if not self then
		return
	end

	forget(self)
	if hasArrived then
		signal.fire(self.finished)
	end
	signal.disconnectAll(self.finished)
end

local function write(field: Field, share: number): ()
	local target, key = field.target, field.key

	if not field.hasBegun then
		local now = target[key]
		field.start, field.hasBegun = if typeof(now) == typeof(field.goal) then now else field.start, true
	end
	target[key] = if share == 1 then field.goal else MIXERS[typeof(field.goal)](field.start, field.goal, share)
end

-- A tween ends when its entity is destroyed, or its table frozen.
local function move(id: number, share: number): ()
	local self = running[id]
	if not self then
		return
	end

	-- A proxy's metamethods are a script's code, which needs a thread of its own.
	local field = self.field :: Field
	if type(field.target) == "table" and rawget(field.target, field.key) == nil then
		scheduler.run(self.owner, nil, write, field, share)
	elseif not pcall(write, field, share) then
		cancel(self)
	end
end

return { endTween = ended, moveTween = move }
