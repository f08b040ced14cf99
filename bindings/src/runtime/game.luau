--!strict
-- `game`, its services, and the other globals that reach the world.

local native = require("./native")
local services = require("./services")
local signal = require("./signal")
local strict = require("./strict")

local screen, overlay, world = native.fixtures()
local closing = signal.new("Closing")

local members = services.drafts.game.members
local globals: { [string]: any } = {}

for name in services.drafts do
	if name ~= "game" then
		globals[name] = services.seal(name)
		members[name] = globals[name]
	end
end

members.IsServer, members.IsClient = native.isServer, not native.isServer
members.Overlay, members.World, members.Closing = overlay, world, closing.face

globals.game = services.seal("game")
globals.screen, globals.World = screen, world
globals.Signal = strict.seal("Signal", { new = signal.newOwn })
globals.Instance = strict.seal("Instance", native.Instance)

return { globals = globals, closing = closing }
