--!strict
-- The UI's controls and properties, a page at a time, in the theme that the player picks.

local ui = require("@std/ui")

type Page = { name: string, build: () -> Entity, showsWorld: boolean? }

local THEMES = { "dark", "light", "pixel" }
local PAGES: { Page } = {
	{ name = "Controls", build = require("./pages/controls") },
	{ name = "Skins", build = require("./pages/skins") },
	{ name = "Text", build = require("./pages/text") },
	{ name = "Layout", build = require("./pages/layout") },
	{ name = "Effects", build = require("./pages/effects") },
	{ name = "Input", build = require("./pages/input") },
	{ name = "Panels", build = require("./pages/panels"), showsWorld = true },
}

local current, theme = ui.state(PAGES[1]), ui.state(1)
local tabs, pages = {}, {}

for index, page in PAGES do
	local function isOpen(): boolean
		return current:get() == page
	end

	pages[index] = ui.show(isOpen, page.build)
	tabs[index] = ui.TextButton({
		Name = page.name,
		Text = page.name,
		Style = function(): string
			return if isOpen() then "Primary" else "TextButton"
		end,
		Activated = function(): ()
			current:set(page)
		end,
	})
end

ui.watch(theme, function(index: number): ()
	Styles.Theme = THEMES[index]
end)

ui.ScreenGui({
	Name = "Gallery",
	Parent = game.Overlay,
	DesignSize = Vector2.new(1280, 720),
	SafeArea = true,
	ui.Frame({
		ui.anchor("Fill"),
		Style = "Backdrop",
		BackgroundTransparency = function(): number
			return if current:get().showsWorld then 1 else 0
		end,
		Padding = 16,
		Spacing = 16,
		ui.Row({
			SizeModeX = "Grow",
			Align = "Center",
			Spacing = 8,
			tabs,
			ui.Part({ Size = Vector2.zero, SizeModeX = "Grow" }),
			ui.Dropdown({ Name = "Theme", AccessibleName = "Theme", Options = THEMES, SelectedIndex = theme }),
		}),
		pages,
	}),
})

Focus.Current = tabs[1]
