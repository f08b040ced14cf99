--!strict
-- States that follow an entity's property or attribute.
--
-- The entity may outlive any number of nodes that show it, so it holds each state only weakly. The
-- connections of collected states are swept away as more are made.

local check = require("../check")
local reactive = require("./reactive")
local types = require("../types")

local FEWEST_WORTH_SWEEPING = 32

local follow = {}

local states: { [Connection]: types.State<any>? } = setmetatable({}, { __mode = "v" }) :: any
local connections: { Connection } = {}
local sweepsAt = FEWEST_WORTH_SWEEPING

local function sweep(): ()
	local kept = {}
	for _, connection in connections do
		if connection.Connected and states[connection] then
			table.insert(kept, connection)
		else
			connection:Disconnect()
			states[connection] = nil
		end
	end

	-- `kept` includes dead states not yet collected, so doubling the threshold would
	-- let the list grow for ever.
	connections, sweepsAt = kept, #kept + math.max(FEWEST_WORTH_SWEEPING, #kept // 4)
end

-- A state that mirrors `source[name]`.
-- `signal` fires with the changed name, or with nothing if it is only for `name`.
local function mirror(source: any, name: string, signal: any): types.Readable<any>
	if #connections >= sweepsAt then
		sweep()
	end

	local state, connection = reactive.state(source[name]), nil
	connection = signal:Connect(function(changed: string?): ()
		local wanted = states[connection]
		if wanted and (changed or name) == name then
			wanted:set(source[name])
		end
	end)

	states[connection] = state
	table.insert(connections, connection)
	return state
end

function follow.property(entity: Entity, name: string): types.Readable<any>
	return mirror(check.type(entity, "Entity", "ui.property"), name, entity:GetPropertyChangedSignal(name))
end

function follow.attribute(entity: Entity, name: string): types.Readable<any>
	return mirror(check.type(entity, "Entity", "ui.attribute").attr, name, entity.AttributeChanged)
end

return follow
