--!strict
-- The player's settings, which are saved as they change.

local controls = require("./controls")
local storage = require("./storage")
local ui = require("@std/ui")
local words = require("./words")

local KEY = "settings"

local preferences = {
	LOUDEST = 10,
	volumes = { Music = ui.state(6), Effects = ui.state(8), Voice = ui.state(8) } :: { [string]: State<number> },
}

local function snapshot(): storage.Record
	local volumes = {}
	for bus, volume in preferences.volumes do
		volumes[bus] = volume:get()
	end

	return { volumes = volumes, language = words.language:get(), bindings = controls.bindings:get() }
end

function preferences.load(): ()
	local saved = storage.read(KEY)
	if not saved then
		return
	end

	for bus, volume in preferences.volumes do
		volume:set(saved.volumes[bus])
	end
	controls.bindings:set(saved.bindings)
	Locale.Set(saved.language)
end

function preferences.start(): ()
	preferences.load()

	-- Saving the untouched settings would pin the language, which until then follows the system's.
	local isTouched = false
	ui.watch(snapshot, function(settings: storage.Record): ()
		for bus, volume in settings.volumes do
			Sound.SetVolume(bus, volume / preferences.LOUDEST)
		end

		if isTouched then
			storage.write(KEY, settings)
		end
		isTouched = true
	end)
end

return preferences
