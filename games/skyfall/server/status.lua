--!strict
-- What every client is told of the match. `phase` is idle, countdown, call, drop, result or podium.

local status = Instance.new("Folder", World)
status.Name = "Status"
status.attr.phase, status.attr.round, status.attr.color = "idle", 1, 1

return status.attr
