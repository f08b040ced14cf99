--!strict
-- Volumes, the language, fullscreen and the bindings.

local audio = require("../audio")
local controls = require("../controls")
local look = require("./look")
local modal = require("./modal")
local preferences = require("../preferences")
local ui = require("@std/ui")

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
	local tags, names = Locale.List(), {}
	for index, tag in tags do
		names[index] = `language.{tag}`
	end

	return row("Language", {
		ui.Dropdown({
			Name = "Language",
			AccessibleName = "Language",
			Size = Vector2.new(CONTROL_WIDTH, ROW_HEIGHT),
			Options = names,
			SelectedIndex = table.find(tags, Locale.Get()) or 1,
			Changed = function(_: string, index: number): ()
				Locale.Set(tags[index])
			end,
		}),
	})
end

local function fullscreenRow(): Entity
	return row("Fullscreen", {
		ui.Toggle({
			Name = "Fullscreen",
			AccessibleName = "Fullscreen",
			Size = Vector2.new(54, 30),
			On = Window.Fullscreen,
			Changed = function(_: string, isOn: boolean): ()
				Window.Fullscreen = isOn
			end,
		}),
	})
end

local function bindingButton(action: string, device: controls.Device): Entity
	local isListening = ui.state(false)
	local function text(): string
		return if isListening:get() then `settings.press.{device}` else controls.label(action, device)
	end

	return ui.TextButton({
		Name = `{action}.{device}`,
		Style = "SmallButton",
		Size = Vector2.new(BINDING_WIDTH, ROW_HEIGHT),
		Text = text,
		Activated = function(): ()
			isListening:set(true)
			local input = Input.CaptureNext()
			isListening:set(false)

			if controls.canBind(device, input) then
				controls.bind(action, device, input)
			else
				audio.play("deny")
			end
		end,
	})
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
