--!strict
-- The scene attaches this to its button, which is `self`.

local events = require("./events")

self.Activated:Connect(function()
	events.Collect:Push()
end)

self:CaptureFocus()
