--!strict
-- This player's preferences, as states that are saved as they change.

local ui = require("@std/ui")

local function saved(key: string): State<boolean>
	local state = ui.state(Store.Get(key) ~= false)
	ui.watch(state, function(isOn: boolean): ()
		Store.Set(key, isOn)
	end)
	return state
end

return { music = saved("music"), sounds = saved("sounds"), shakes = saved("shakes") }
