-- Sets up the picture for the README: two guards meet a wave under the lamp.

local bot = require("./bot")
local rig = require("./rig")

return function()
	local me = Players.LocalPlayer
	rig.enterQuietly()
	local _, friend = rig.join()
	test.key("V")
	rig.give(me, { rifle = 1, money = 1350 })
	rig.give(friend, { shotgun = 1 })
	rig.place(me, -0.4, 3.6)
	rig.place(friend, 2.6, 1.4)
	test.server([[
		local status = require("../server/status")
		status.phase, status.wave, status.foesLeft = "wave", 4, 11
	]])

	local target = rig.foe("shambler", -0.6, -4, 1.9, 3)
	rig.foe("brute", 1.6, -6.5, 2.3)
	rig.foe("runner", -2.4, -4, 2.5)
	rig.foe("shambler", 6.6, -2.6, 1.3)
	rig.foe("shambler", -6, -3.4, 1.4)
	test.step(125)

	bot.lookAt(target.DrawnPosition + Vector3.yAxis * 0.4)
	test.down()
	test.step(6)
end
