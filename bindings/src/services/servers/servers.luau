--!strict
-- `game.Servers`: the two calls that wait.

local calls = require("../../runtime/calls")
local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local services = require("../../runtime/services")

function services.drafts.Servers.members.List(): { any }
	return calls.wait("Servers.List", native.Servers.List)
end

function native.Entity.Transfer(player: any, address: string, data: any): (boolean, string?)
	local thread, ticket = scheduler.park("Transfer")

	calls.after(native.player.Transfer(player, address, data), function(...: any): ()
		scheduler.wake(thread, ticket, ...)
	end)
	return coroutine.yield()
end

return {}
