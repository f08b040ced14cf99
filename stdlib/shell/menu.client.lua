--!strict
-- The core menu. It must fit in the 68 nodes that the engine reserves for it.

local shell = require("@shell")
local make = require("./make")
local makeAddressRow = require("./address")
local makeDialog = require("./dialog")
local nameOfLanguage = require("./languages")

local VOLUME_STEPS = 20
local UI_SCALES = { 0.75, 1, 1.25, 1.5, 2 }

local root, panel = makeDialog("Menu", 380)

local title =
	make("TextLabel", panel, { NoTranslate = true, Style = "Heading", SizeModeX = "Grow", TextWrapped = true })
local status = make(
	"TextLabel",
	panel,
	{ Style = "Caption", SizeModeX = "Grow", TextWrapped = true, OuterMargin = Rect.new(0, -6, 0, 8) }
)

local function addEntry(text: string, style: string, onChosen: () -> ()): make.Entity
	local button = make("TextButton", panel, { Text = text, Style = style, SizeModeX = "Grow" })

	button.Activated:Connect(onChosen)
	return button
end

local function addSetting(name: string, prefab: string, properties: { [string]: any }): make.Entity
	local row = make("Part", panel, {
		Size = UDim2.fromOffset(0, 36),
		SizeModeX = "Grow",
		Axis = "Horizontal",
		Align = "Center",
		Justify = "SpaceBetween",
	})
	make("TextLabel", row, { Text = name })

	properties.AccessibleName = name
	return make(prefab, row, properties)
end

addEntry("Resume", "Primary", shell.Close)
local volume = addSetting("Volume", "Slider", { Steps = VOLUME_STEPS + 1, Size = UDim2.fromOffset(190, 24) })
local scale = addSetting("UI scale", "Dropdown", { Size = UDim2.fromOffset(190, 36) })
local language = addSetting("Language", "Dropdown", { Size = UDim2.fromOffset(190, 36), NoTranslate = true })
local fullscreen = addSetting("Fullscreen", "Toggle", {})
local network = addEntry("Host", "TextButton", function(): ()
	local succeeded, problem = pcall(if Session.Port or Session.IsJoined then Session.Leave else Session.Host)
	if not succeeded then
		status.Text = string.match(problem, "cannot host.*") or problem
	end
end)
local address = makeAddressRow(panel)
addEntry("Quit", "TextButton", shell.Quit)
panel.Cancelled:Connect(shell.Close)

volume.Changed:Connect(function(): ()
	shell.SetVolume(volume.Value / VOLUME_STEPS)
end)
scale.Changed:Connect(function(): ()
	shell.SetUIScale(UI_SCALES[scale.SelectedIndex])
end)
language.Changed:Connect(function(): ()
	shell.SetLanguage(Locale.List()[language.SelectedIndex])
end)
fullscreen.Changed:Connect(function(): ()
	shell.SetFullscreen(fullscreen.On)
end)

function Update(): ()
	panel.Scale = math.min(1, root.AbsoluteSize.Y / math.max(1, panel.AbsoluteSize.Y))
end

-- Fills a dropdown. A current value that is not among the choices still shows, as the dropdown's text.
local function offer<T>(dropdown: make.Entity, choices: { T }, current: T, describe: (T) -> string): ()
	local options = {}
	for index, choice in choices do
		options[index] = describe(choice)
	end

	dropdown.Options, dropdown.Text = options, describe(current)
	dropdown.SelectedIndex = table.find(choices, current) or 0
end

local function asPercent(share: number): string
	return `{math.round(share * 100)}%`
end

shell.Changed:Connect(function(): ()
	root.Visible = shell.Showing == "Menu"
	title.Text = shell.Title
	network.Text = if Session.IsJoined then "Leave the server" elseif Session.Port then "Stop hosting" else "Host"
	network.Visible = shell.MayNetwork and (Session.IsJoined or game.Platform ~= "Web")
	address.Visible = shell.MayNetwork and not Session.IsJoined
	status.Text = if Session.Port
		then `Friends can join this machine's address, on UDP port {Session.Port}`
		elseif shell.IsPaused then "Paused"
		else "The game is still running"

	volume.Value, fullscreen.On = math.round(shell.Volume * VOLUME_STEPS), shell.IsFullscreen
	offer(scale, UI_SCALES, shell.UIScale, asPercent)
	offer(language, Locale.List(), Locale.Get(), nameOfLanguage)
	language.Parent.Visible = #Locale.List() > 1
end)
