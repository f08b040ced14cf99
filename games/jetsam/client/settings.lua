--!strict
-- This player's preferences, as states that take effect and are saved as they change.

local ui = require("@std/ui")

local VOLUME_STEPS = 10

local function saved<T>(key: string, default: T): State<T>
	local stored = Store.Get(key)
	local state = ui.state(if typeof(stored) == typeof(default) then stored else default)

	ui.watch(state, function(value: T): ()
		if value ~= default or Store.Get(key) ~= nil then
			Store.Set(key, value)
		end
	end)
	return state
end

local function volume(bus: string, default: number): State<number>
	local step = saved(`volume/{bus}`, default)

	ui.watch(step, function(value: number): ()
		Sound.SetVolume(bus, value / VOLUME_STEPS)
	end)
	return step
end

local savedLanguage = Store.Get("language")
if table.find(Locale.List(), savedLanguage) then
	Locale.Set(savedLanguage)
end

-- The core menu can change the language too, so this follows Locale and does not lead it.
local language = ui.state(Locale.Get())
Locale.Changed:Connect(function(tag: string): ()
	language:set(tag)
	Store.Set("language", tag)
end)

return {
	VOLUME_STEPS = VOLUME_STEPS,
	music = volume("Music", 5),
	effects = volume("Effects", 8),
	language = language,
	hasHints = saved("hasHints", true),
	sortsBySuit = saved("sortsBySuit", true),
	isCalm = saved("isCalm", false),
}
