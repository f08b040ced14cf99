--!strict
-- `game.Tween`.

local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local signal = require("../../runtime/signal")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

type Tween = { id: number, owner: scheduler.Owner, finished: signal.Signal, isEndless: boolean }

local running: { [number]: Tween } = {}

-- The private key under which a script's proxy keeps its tween.
local INNER = newproxy()

local function forget(self: Tween): ()
	running[self.id] = nil
	scheduler.own(self.owner, self, nil)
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

function members.TweenProperty(...: any): any
	local id = start(...)
	local self = { id = id, owner = native.owner(), finished = signal.new("Finished"), isEndless = false }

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

return { endTween = ended }
