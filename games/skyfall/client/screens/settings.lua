--!strict

local dialog = require("../dialog")
local parts = require("../parts")
local settings = require("../settings")
local ui = require("@std/ui")

local CONTROL_WIDTH = 220

local function Setting(label: string, control: Entity): Entity
	return parts.Line({
		MinSize = Vector2.new(0, 40),
		ui.TextLabel({ Style = "Body", Text = label, SizeModeX = "Grow" }),
		control,
	})
end

local function Volume(name: string, step: State<number>): Entity
	return ui.Slider({
		Name = name,
		Size = Vector2.new(CONTROL_WIDTH, 28),
		Steps = settings.VOLUME_STEPS + 1,
		Value = step,
	})
end

local function nextLanguage(): ()
	local tags = Locale.List()
	Locale.Set(tags[(table.find(tags, Locale.Get()) or 0) % #tags + 1])
end

return function(): Entity
	return parts.Dialog("button.settings", 540, dialog.close, {
		Setting("settings.music", Volume("Music", settings.music)),
		Setting("settings.effects", Volume("Effects", settings.effects)),
		Setting("settings.shake", ui.Toggle({ Name = "Shake", On = settings.shakes })),
		Setting(
			"Language",
			ui.TextButton({
				Name = "Language",
				Text = "language.name",
				Size = Vector2.new(CONTROL_WIDTH, 50),
				Activated = nextLanguage,
			})
		),
		parts.Button("Back", dialog.close),
	})
end
