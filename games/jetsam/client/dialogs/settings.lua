--!strict
-- The controls for each preference.

local audio = require("../audio")
local dialog = require("../dialog")
local parts = require("../parts")
local settings = require("../settings")
local ui = require("@std/ui")

local LANGUAGES, LANGUAGE_NAMES = { "en", "de" }, { "English", "Deutsch" }

local function Volume(name: string, step: State<number>): Entity
	return ui.Slider({
		Name = name,
		Size = Vector2.new(260, 26),
		Steps = settings.VOLUME_STEPS + 1,
		Value = step,
		Changed = function(): ()
			audio.play("click")
		end,
	})
end

local function language(): string
	return settings.language:get()
end

return function(): Entity
	return dialog.Frame("settings.title", 540, {
		parts.Setting("settings.music", Volume("Music", settings.music)),
		parts.Setting("settings.effects", Volume("Effects", settings.effects)),
		parts.Setting("settings.language", parts.Choice("Language", LANGUAGES, LANGUAGE_NAMES, language, Locale.Set)),
		parts.Setting("settings.hints", ui.Toggle({ Name = "Hints", On = settings.hasHints })),
		parts.Setting("settings.bySuit", ui.Toggle({ Name = "BySuit", On = settings.sortsBySuit })),
		parts.Setting("settings.calm", ui.Toggle({ Name = "Calm", On = settings.isCalm })),
		dialog.BackButton(),
	})
end
