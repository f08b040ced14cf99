--!strict
-- How far the story has come.

local bag = require("./bag")
local progress = require("./progress")

local quest = { GLOWCAPS = 3 }

-- The next thing to do, which is "goal.NAME" in locales.csv. The latest deed counts, so steps may be skipped.
function quest.goal(): string
	if progress.has("bellRung") then
		return "done"
	elseif bag.count("clapper") > 0 then
		return "bell"
	elseif progress.has("gate") then
		return "king"
	elseif bag.count("key") > 0 then
		return "gate"
	elseif bag.count("lantern") > 0 then
		return "key"
	elseif bag.count("glowcap") == quest.GLOWCAPS then
		return "lantern"
	elseif progress.has("metWitch") then
		return "glowcaps"
	elseif bag.count("sword") > 0 then
		return "witch"
	end

	return if progress.has("metElder") then "smith" else "elder"
end

return quest
