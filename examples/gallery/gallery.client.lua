--!strict
-- Every control, in both built-in themes. Nothing here names a colour or handles navigation.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local function newRow(panel: Entity, caption: string): Entity
	local row = make("Part", panel, {
		Axis = "Horizontal",
		Align = "Center",
		Spacing = 12,
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		MinSize = Vector2.new(0, 32),
	})
	make("TextLabel", row, { Text = caption, Style = "Caption", MinSize = Vector2.new(92, 0) })
	return row
end

local function addButtons(panel: Entity): ()
	local row = newRow(panel, "Buttons")
	make("TextButton", row, { Text = "Continue", Style = "Primary" })
	make("TextButton", row, { Text = "Options" })
	make("TextButton", row, { Text = "Locked", Disabled = true })

	local icon = make("ImageButton", row, { Size = Vector2.new(40, 40), AccessibleName = "Favourite" })
	icon.Image = "assets/star.png"
end

local function addSwitches(panel: Entity): ()
	local toggles = newRow(panel, "Toggles")
	make("Toggle", toggles, { Text = "Music", On = true, MinSize = Vector2.new(130, 0) })
	make("Toggle", toggles, { Text = "Hints", MinSize = Vector2.new(130, 0) })
	make("Toggle", toggles, { Text = "Online", On = true, Disabled = true })

	local boxes = newRow(panel, "Checkboxes")
	make("Checkbox", boxes, { Text = "Subtitles", On = true, MinSize = Vector2.new(130, 0) })
	make("Checkbox", boxes, { Text = "Invert Y", MinSize = Vector2.new(130, 0) })
	make("Checkbox", boxes, { Text = "Cheats", Disabled = true })
end

local function addAmounts(panel: Entity): ()
	local slider = make("Slider", newRow(panel, "Slider"), { Steps = 11, Value = 7, SizeModeX = "Grow" })
	local bar = make("ProgressBar", newRow(panel, "Progress"), { Progress = 0.7, SizeModeX = "Grow" })

	slider.Changed:Connect(function(): ()
		bar.Progress = slider.Value / 10
	end)
end

local function addFields(panel: Entity): ()
	make("Dropdown", newRow(panel, "Dropdown"), {
		Options = { "Story", "Normal", "Hard", "Nightmare" },
		SelectedIndex = 2,
		SizeModeX = "Grow",
	})

	local row = newRow(panel, "Text boxes")
	make("TextBox", row, { PlaceholderText = "Your name", MaxLength = 24, SizeModeX = "Grow" })
	make("TextBox", row, { Text = "swordfish", Password = true, AccessibleName = "Password", SizeModeX = "Grow" })

	make("TextBox", newRow(panel, "Many lines"), {
		Text = "The lighthouse keeper has not been seen since Tuesday. His lamp is still lit.",
		MultiLine = true,
		Size = Vector2.new(0, 64),
		SizeModeX = "Grow",
	})
end

local function addList(panel: Entity): ()
	local list = make("ScrollingFrame", newRow(panel, "Scrolling"), {
		Style = "Panel",
		Size = Vector2.new(0, 124),
		SizeModeX = "Grow",
		CornerRadius = 8,
		Padding = Rect.new(8, 8, 14, 8),
		Spacing = 6,
	})
	for slot = 1, 8 do
		make("TextButton", list, { Text = `Save {slot}`, SizeModeX = "Grow" })
	end
end

local halves = make("ScreenGui", game.Overlay, { DesignSize = Vector2.new(1280, 720), Axis = "Horizontal" })

for _, theme in { "dark", "light" } do
	local half = make("Frame", halves, {
		Name = theme,
		Theme = theme,
		Style = "Backdrop",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Align = "Center",
		Justify = "Center",
	})
	local panel = make("Frame", half, { Style = "Panel", Size = Vector2.new(568, 0), SizeModeY = "Fit", Spacing = 14 })

	make("TextLabel", panel, { Text = `The {theme} theme`, Style = "Heading" })
	addButtons(panel)
	addSwitches(panel)
	addAmounts(panel)
	addFields(panel)
	addList(panel)
end

Focus.Current = halves:FindFirstChild("TextButton", true)
