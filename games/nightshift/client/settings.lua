--!strict
-- This player's preferences and record, as states that are saved as they change.

local ui = require("@std/ui")

local function saved<T>(key: string, default: T): State<T>
	local kept = Store.Get(key)
	local state: State<T> = ui.state(if type(kept) == type(default) then kept else default)
	ui.watch(state, function(value: T): ()
		Store.Set(key, value)
	end)
	return state
end

return {
	-- The sliders run from 0 to this.
	STEPS = 10,
	volume = saved("volume", 8),
	sensitivity = saved("sensitivity", 5),
	brightness = saved("brightness", 5),
	isOverShoulder = saved("isOverShoulder", false),
	isLavish = saved("isLavish", true),
	shakes = saved("shakes", true),
	bestWave = saved("bestWave", 0),
}
