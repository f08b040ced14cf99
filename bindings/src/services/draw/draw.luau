--!strict
-- `game.Draw`.

local services = require("../../runtime/services")

services.drafts.Draw.isDirect = true

return {}
