--!strict
-- Both sides require this, so they always agree on what a client may ask for.

local ET = game.EventTable

return { Collect = ET("Collect", ET.ToServer, {}) }
