--!strict
-- The settings, which are also the pause menu.

local events = require("../../events")
local model = require("../model")
local parts = require("../parts")
local settings = require("../settings")
local ui = require("@std/ui")

local function Setting(control: Entity): Entity
	return ui.Row({
		SizeModeX = "Grow",
		MinSize = Vector2.new(0, 38),
		Align = "Center",
		parts.Label("Body", control.Name, { SizeModeX = "Grow", TextXAlignment = "Left" }),
		control,
	})
end

local function Slider(name: string, step: State<number>): Entity
	return Setting(ui.Slider({ Name = name, Size = Vector2.new(200, 28), Steps = settings.STEPS + 1, Value = step }))
end

local function Toggle(name: string, isOn: State<boolean>): Entity
	return Setting(ui.Toggle({ Name = name, Size = Vector2.new(56, 30), On = isOn }))
end

local function leave(): ()
	parts.closeDialog()
	events.Leave:FireServer()
end

return function(): Entity
	local isOnDuty = model.isOnDuty:get() == true
	return parts.Dialog(if isOnDuty then "Menu" else "Settings", 480, {
		parts.Button(if isOnDuty then "Resume" else "Back", parts.closeDialog),
		Slider("Volume", settings.volume),
		Slider("Look speed", settings.sensitivity),
		Slider("Brightness", settings.brightness),
		Toggle("Over the shoulder", settings.isOverShoulder),
		Toggle("Lamp shadows and glow", settings.isLavish),
		Toggle("Screen shake", settings.shakes),
		isOnDuty and parts.Button("Leave", leave),
	}, parts.closeDialog)
end
