--!strict
-- Volumes, the language, fullscreen and the bindings.

local audio = require("../audio")
local controls = require("../controls")
local look = require("./look")
local modal = require("./modal")
local preferences = require("../preferences")
local ui = require("@std/ui")
local words = require("../words")

local BUSES = { "Music", "Effects", "Voice" }
local ROW_HEIGHT, CONTROL_WIDTH, BINDING_WIDTH = 40, 220, 170

local function row(caption: string, contents: { Entity }): Entity
	return ui.Row({
		Size = Vector2.new(0, ROW_HEIGHT),
		SizeModeX = "Grow",
		Align = "Center",
		Spacing = 10,
		look.label("Body", caption, { SizeModeX = "Grow" }),
		contents,
	})
end

local function smallButton(name: string, width: number, text: () -> string, onActivated: () -> ()): Entity
	return ui.TextButton({
		Name = name,
		Style = "SmallButton",
		Size = Vector2.new(width, ROW_HEIGHT),
		Text = text,
		Activated = onActivated,
	})
end

local function volumeRow(bus: string): Entity
	return row(`settings.{bus}`, {
		ui.Slider({
			Name = bus,
			Size = Vector2.new(CONTROL_WIDTH, 28),
			Steps = preferences.LOUDEST + 1,
			Value = preferences.volumes[bus],
			Changed = function(): ()
				if bus ~= "Music" then
					Sound.Play("assets/sounds/blip.wav", { Bus = bus })
				end
			end,
		}),
	})
end

local function languageRow(): Entity
	local function text(): string
		return words.translate("settings.ownName")
	end

	return row("Language", {
		smallButton("Language", CONTROL_WIDTH, text, function(): ()
			local tags = Locale.List()
			Locale.Set(tags[(table.find(tags, Locale.Get()) or 1) % #tags + 1])
		end),
	})
end

local function fullscreenRow(): Entity
	local isOn = ui.state(Window.Fullscreen)
	local function text(): string
		return if isOn:get() then "settings.on" else "settings.off"
	end

	return row("Fullscreen", {
		smallButton("Fullscreen", CONTROL_WIDTH, text, function(): ()
			Window.Fullscreen = not Window.Fullscreen
			isOn:set(Window.Fullscreen)
		end),
	})
end

local function bindingButton(action: string, device: controls.Device): Entity
	local isListening = ui.state(false)
	local function text(): string
		return if isListening:get() then `settings.press.{device}` else controls.label(action, device)
	end

	return smallButton(`{action}.{device}`, BINDING_WIDTH, text, function(): ()
		isListening:set(true)
		local input = Input.CaptureNext()
		isListening:set(false)

		if controls.canBind(device, input) then
			controls.bind(action, device, input)
		else
			audio.play("deny")
		end
	end)
end

local function build(close: modal.Close): Props
	local volumes, bindings = {}, {}
	for _, bus in BUSES do
		table.insert(volumes, volumeRow(bus))
	end
	for _, action in controls.NAMES do
		table.insert(bindings, row(`action.{action}`, { bindingButton(action, "key"), bindingButton(action, "pad") }))
	end

	local heading = { Size = Vector2.new(BINDING_WIDTH, 24), TextXAlignment = "Center" }

	return {
		look.panel(1120, {
			look.label("Heading", "menu.settings"),
			ui.Row({
				SizeModeX = "Grow",
				Spacing = 56,
				ui.Column({
					SizeModeX = "Grow",
					SizeModeY = "Grow",
					Spacing = 10,
					Padding = Rect.new(0, 34, 0, 0),
					volumes,
					languageRow(),
					fullscreenRow(),
					look.label(
						"Caption",
						"settings.hint",
						{ SizeModeX = "Grow", TextWrapped = true, OuterMargin = Rect.new(0, 40, 0, 0) }
					),
				}),
				ui.Column({
					Size = Vector2.new(550, 0),
					SizeModeY = "Fit",
					Spacing = 10,
					Align = "End",
					ui.Row({
						Spacing = 10,
						look.label("Caption", "settings.keyboard", heading),
						look.label("Caption", "settings.pad", heading),
					}),
					bindings,
				}),
			}),
			ui.Row({
				SizeModeX = "Grow",
				Spacing = 14,
				OuterMargin = Rect.new(0, 10, 0, 0),
				look.button("menu.back", close),
				look.button("settings.defaults", controls.restoreDefaults),
			}),
		}),
	}
end

return function(): ()
	modal.show("Settings", build)
end
