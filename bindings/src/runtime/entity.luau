--!strict
-- The signals of entities, and the one method that waits.

local errors = require("./errors")
local native = require("./native")
local scheduler = require("./scheduler")
local signal = require("./signal")
local strict = require("./strict")

local SUSPICIOUS_WAIT = 5

export type Entity = any

local entity = {}

-- Each entity's signals, by signal name, or by property name for a change signal.
local signalsOf: { [Entity]: { [string]: signal.Signal } } = {}

function entity.signalOf(owner: Entity, name: string): any
	local signals = signalsOf[owner] or {}
	signalsOf[owner] = signals

	signals[name] = signals[name]
		or signal.new(name, function(isListened: boolean): ()
			local neverFires = native.listen(owner, name, isListened)

			if neverFires and isListened then
				local _, position = errors.traceback(coroutine.running())
				native.log.warn(`{position}: {name} never fires in a server script; connect it in a client script`)
			end
		end)

	return signals[name].face
end

function entity.fire(owner: Entity, name: string, ...: any): ()
	signal.fire(signalsOf[owner][name], ...)
end

-- The owners of the connections to any of an entity's signals.
function entity.listeners(subject: Entity): { scheduler.Owner }
	local owners = {}
	for _, each in signalsOf[subject] or {} :: { [string]: signal.Signal } do
		for _, connection in each.connections do
			table.insert(owners, if connection.isConnected then connection.owner else 0)
		end
	end
	return owners
end

function entity.disconnectAll(destroyed: Entity): ()
	for _, each in signalsOf[destroyed] or {} :: { [string]: signal.Signal } do
		signal.disconnectAll(each)
	end
	signalsOf[destroyed] = nil
end

-- Polls once a step, since a child may be named after it is parented.
function native.Entity.WaitForChild(self: Entity, name: string, timeout: number?): Entity?
	if typeof(self) ~= "Entity" then
		native.raise("WaitForChild is a method: call it with a colon, as :WaitForChild()")
	end
	strict.check(name, "string", "WaitForChild")
	strict.check(timeout or 0, "number", "the timeout of WaitForChild")

	local child = self:FindFirstChild(name)
	local waited, hasWarned = 0, false

	while not child and waited < (timeout or math.huge) - 1e-6 do
		waited += scheduler.task.waitReal()
		if not self:IsAlive() then
			return nil
		end
		child = self:FindFirstChild(name)

		if not (child or timeout or hasWarned) and waited > SUSPICIOUS_WAIT then
			local _, position = errors.traceback(coroutine.running())
			native.log.warn(`{position}: still waiting for a child of {self.Name} named {name}`)
			hasWarned = true
		end
	end

	return child
end

return entity
