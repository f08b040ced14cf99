--!strict
-- A settings screen that a pad, a keyboard or a mouse can drive, with a key to rebind.

local DEFAULTS = { name = "", volume = 8, subtitles = true, theme = 1 }
local THEMES = { "dark", "light" }

local jump = Input.Action("Jump", { "Space", "PadSouth" })

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local function newPanel(parent: Entity, width: number, heading: string): Entity
	local panel = make("Frame", parent, {
		Style = "Panel",
		Position = UDim2.fromScale(0.5, 0.5),
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = Vector2.new(width, 0),
		SizeModeY = "Fit",
		Spacing = 12,
	})
	make("TextLabel", panel, { Text = heading, Style = "Heading", OuterMargin = Rect.new(0, 0, 0, 4) })
	return panel
end

local function newRow(parent: Entity): Entity
	return make("Part", parent, {
		Axis = "Horizontal",
		Align = "Center",
		Spacing = 12,
		Size = Vector2.new(0, 40),
		SizeModeX = "Grow",
	})
end

local backdrop = make("Frame", screen, { Style = "Backdrop", Size = UDim2.fromScale(1, 1) })
local panel = newPanel(backdrop, 480, "Settings")

-- A screen reader calls a control by the label before it.
local function newSetting(caption: string, prefab: string, properties: { [string]: any }): Entity
	local row = newRow(panel)
	make("TextLabel", row, { Text = caption, TextSize = 16, SizeModeX = "Grow" })
	properties.Name = caption
	return make(prefab, row, properties)
end

local CONTROL_SIZE = Vector2.new(240, 40)
local name = newSetting("Name", "TextBox", { PlaceholderText = "Anonymous", MaxLength = 16 })
local volume = newSetting("Volume", "Slider", { Steps = 11, Size = Vector2.new(240, 24) })
local subtitles = newSetting("Subtitles", "Toggle", {})
local theme = newSetting("Theme", "Dropdown", { Options = { "Dark", "Light" }, Size = CONTROL_SIZE })
local binding = newSetting("Jump", "TextButton", { Size = CONTROL_SIZE })

local function showBinding(): ()
	binding.Text = `{Input.DisplayName(jump.Inputs[1])}  or  {Input.DisplayName(jump.Inputs[2])}`
end

local function restoreDefaults(): ()
	name.Text, volume.Value, subtitles.On = DEFAULTS.name, DEFAULTS.volume, DEFAULTS.subtitles
	theme.SelectedIndex, Styles.Theme = DEFAULTS.theme, THEMES[DEFAULTS.theme]
	jump.Inputs = { "Space", "PadSouth" }
	showBinding()
end

theme.Changed:Connect(function(): ()
	Styles.Theme = THEMES[theme.SelectedIndex]
end)

-- The first input is the keyboard's or the mouse's, and the second the pad's.
binding.Activated:Connect(function(): ()
	binding.Text = "Press something…"
	local pressed, inputs = Input.CaptureNext(), jump.Inputs

	if pressed ~= "Escape" then
		inputs[if Input.Device == "Gamepad" then 2 else 1] = pressed
		jump.Inputs = inputs
	end
	showBinding()
end)

local function askToRestore(): ()
	local veil = make("Frame", backdrop, {
		Modal = true,
		Size = UDim2.fromScale(1, 1),
		BackgroundColor3 = "#000000",
		BackgroundTransparency = 0.5,
	})
	local function close(): ()
		veil:Destroy()
	end

	local answers = newRow(newPanel(veil, 360, "Restore the defaults?"))
	make("TextButton", answers, { Text = "Keep mine", SizeModeX = "Grow" }).Activated:Connect(close)

	local restore = make("TextButton", answers, { Text = "Restore", Style = "Primary", SizeModeX = "Grow" })
	restore.Activated:Connect(restoreDefaults)
	restore.Activated:Connect(close)
	veil.Cancelled:Connect(close)
end

local footer = newRow(panel)
footer.OuterMargin = Rect.new(0, 8, 0, 0)
make("TextButton", footer, { Text = "Defaults", SizeModeX = "Grow" }).Activated:Connect(askToRestore)
make("TextButton", footer, { Text = "Quit", SizeModeX = "Grow" }).Activated:Connect(game.Quit)

restoreDefaults()
volume:CaptureFocus()
