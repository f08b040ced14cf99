--!strict
-- The services while they are being built. Rust makes a draft of each from its declaration, the service's
-- own Luau adds to the draft, and then `seal` makes the table that scripts see.

local native = require("./native")
local notices = require("./notices")
local scheduler = require("./scheduler")
local strict = require("./strict")

export type Draft = {
	isClientOnly: boolean,
	-- The members of such a service that the server has all the same.
	forServer: { [string]: any }?,
	members: { [string]: any },
	getters: strict.Accessors,
	setters: strict.Accessors,
	signals: { string },
	-- What calling the service itself does.
	call: ((...any) -> ...any)?,
	-- Its functions are called so often that they are not wrapped to allow for a colon.
	isDirect: boolean?,
}

local services = {}

services.drafts = native.services :: { [string]: Draft }

for name, draft in services.drafts do
	for _, member in draft.signals do
		draft.members[member] = notices.declare(`{name}.{member}`)
	end
end

-- Reloading the script that last set this member puts it back, since the menu or mode that needed it has gone.
function services.resetOnReload(name: string, member: string, default: unknown): ()
	local setters = services.drafts[name].setters
	local set, lastSetter = setters[member], 0

	local function reset(_: unknown, letsItFinish: boolean?): ()
		if not letsItFinish then
			set(default)
		end
	end

	setters[member] = function(value: unknown): ()
		set(value)
		scheduler.own(lastSetter, reset, nil)
		lastSetter = native.owner()
		scheduler.own(lastSetter, reset, reset)
	end
end

function services.seal(name: string): any
	local draft = services.drafts[name]
	local make: any = if draft.isDirect then strict.seal else strict.service
	local service = make(name, draft.members, draft.getters, draft.setters)

	if draft.call then
		service = table.freeze(setmetatable({}, { __index = service, __call = draft.call })) :: any
	end
	return if draft.isClientOnly then strict.forClients(name, service, draft.forServer) else service
end

return services
