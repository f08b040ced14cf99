--!strict
-- Goes from the title screen to the adventure and back, for as long as the game runs.

local adventure = require("./adventure")
local controls = require("./controls")
local curtain = require("./screens/curtain")
local preferences = require("./preferences")
local title = require("./screens/title")

function Update(dt: number): ()
	controls.device:set(Input.Device)
	-- A long frame must not carry anyone past a blow or a way out.
	adventure.update(math.min(dt, 1 / 20))
end

preferences.start()

while true do
	adventure.showBackdrop()
	task.spawn(curtain.open)
	local isNew = title()
	curtain.close()
	adventure.play(isNew)
end
