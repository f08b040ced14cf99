--!strict

local ET = game.EventTable

return { UseSlot = ET("UseSlot", ET.ToServer, { { "slot", ET.U8 } }) }
