--!strict
-- The services while they are being built. Rust makes a draft of each from its declaration, the service's
-- own Luau adds to the draft, and then `seal` makes the table that scripts see.

local native = require("./native")
local notices = require("./notices")
local strict = require("./strict")

export type Draft = {
	isClientOnly: boolean,
	members: { [string]: any },
	getters: strict.Accessors,
	setters: strict.Accessors,
	signals: { string },
	-- What calling the service itself does.
	call: ((...any) -> ...any)?,
}

local services = {}

services.drafts = native.services :: { [string]: Draft }

for name, draft in services.drafts do
	for _, member in draft.signals do
		draft.members[member] = notices.declare(`{name}.{member}`)
	end
end

function services.seal(name: string): any
	local draft = services.drafts[name]
	local service = strict.service(name, draft.members, draft.getters, draft.setters)

	if draft.call then
		service = table.freeze(setmetatable({}, { __index = service, __call = draft.call })) :: any
	end
	return if draft.isClientOnly then strict.forClients(name, service) else service
end

return services
