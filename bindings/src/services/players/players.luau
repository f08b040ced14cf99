--!strict
-- `game.Players`. Players are the children of one hidden entity, so its signals are theirs.

local native = require("../../runtime/native")
local services = require("../../runtime/services")

local draft = services.drafts.Players
local _, _, _, roster = native.fixtures()

function draft.members.All(): { any }
	return roster:GetChildren()
end

function draft.getters.PlayerAdded(): any
	return roster.ChildAdded
end

function draft.getters.PlayerRemoving(): any
	return roster.ChildRemoved
end

return {}
