--!strict
-- What every client is told of the shift. `phase` is idle, rest, wave or over.

local status = World:WaitForChild("Yard").attr
status.phase, status.wave, status.foesLeft, status.restEndsAt = "idle", 0, 0, 0

return status
