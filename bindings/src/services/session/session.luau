--!strict
-- `game.Session`.

local native = require("../../runtime/native")
local notices = require("../../runtime/notices")
local services = require("../../runtime/services")

-- The player shows the reason itself unless a script is listening.
services.drafts.Session.members.Disconnected = notices.declare("Session.Disconnected", native.hearDisconnection)

return {}
