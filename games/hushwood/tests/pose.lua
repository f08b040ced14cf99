--!strict
-- Plays up to the README's picture: the elder's news, under the belfry.

local pad = require("./pad")
local walker = require("./walker")

return function(): ()
	pad.startNewGame()
	walker.approach("elder")
	test.key("PadSouth")
	-- Until the line is typed out, and the village's name has faded.
	task.wait(3)
end
