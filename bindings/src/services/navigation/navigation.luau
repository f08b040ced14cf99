--!strict
-- `game.Navigation`: the two calls that wait while paths are being built.

local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local services = require("../../runtime/services")

local members = services.drafts.Navigation.members

local function waitFor(ticket: number): ()
	while not native.Navigation.isReady(ticket) do
		scheduler.task.waitReal()
	end
end

function members.FindPath(from: vector, to: vector): { vector }?
	waitFor(native.Navigation.FindPath(from, to))
	return native.Navigation.search(from, to)
end

function members.MoveTo(character: any, goal: any): ()
	waitFor(native.Navigation.MoveTo(character, goal))
end

return {}
