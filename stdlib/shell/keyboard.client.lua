--!strict
-- The on-screen keyboard, with which a pad types into the game's text box.

local shell = require("@shell")
local alphabets = require("./alphabets")
local make = require("./make")

type Entity = make.Entity

local ROWS, COLUMNS = 4, 12

local pages, page, isShifted = alphabets(""), 1, false
-- Whether the text being typed reads from the right.
local isMirrored = false

local root = make("ScreenGui", game.Overlay, { Name = "Keyboard", Visible = false, DesignSize = Vector2.new(960, 720) })
local panel = make("Frame", root, {
	Style = "Panel",
	Modal = true,
	AccessibleName = "On-screen keyboard",
	Size = UDim2.fromOffset(660, 0),
	SizeModeY = "Fit",
	Padding = 16,
	Spacing = 6,
})

local function newRow(height: number): Entity
	return make("Part", panel, { Axis = "Horizontal", Spacing = 6, Size = Vector2.new(0, height), SizeModeX = "Grow" })
end

local function newKey(row: Entity, text: string, onPressed: (key: Entity) -> ()): Entity
	local key = make(
		"TextButton",
		row,
		{ Text = text, NoTranslate = true, Size = Vector2.new(0, 42), SizeModeX = "Grow", TextSize = 18 }
	)
	key.Activated:Connect(function(): ()
		onPressed(key)
	end)
	return key
end

-- Makes focus wrap round the ends of a row, which halves the longest trip.
local function joinEnds(keys: { Entity }): ()
	keys[1].NextLeft, keys[#keys].NextRight = keys[#keys], keys[1]
end

-- The keyboard may cover the text box, so it previews the text round the caret.
local preview = newRow(36)
preview.Spacing, preview.Align, preview.Justify, preview.ClipsDescendants = 1, "Center", "Center", true
local before = make("TextLabel", preview, { TextSize = 20, NoTranslate = true })
make("Part", preview, { Style = "Primary", Size = Vector2.new(2, 24) })
local after = make("TextLabel", preview, { TextSize = 20, NoTranslate = true })

local rows: { Entity } = {}
for index = 1, ROWS do
	rows[index] = newRow(42)
	for _ = 1, COLUMNS do
		newKey(rows[index], "", function(key: Entity): ()
			shell.Type(key.Text)
		end)
	end
end

local commands = newRow(42)
local shiftKey: Entity, pageKey: Entity

-- Gives a row a key for each character, and hides the rest.
local function fill(row: Entity, characters: string): ()
	local keys, shown = row:GetChildren(), {}
	for _, code in utf8.codes(characters) do
		local key = keys[#shown + 1]
		key.Text = utf8.char(code)
		table.insert(shown, key)
	end

	for index, key in keys do
		key.Visible, key.NextLeft, key.NextRight = index <= #shown, nil, nil
	end
	row.Visible = #shown > 0
	if row.Visible then
		joinEnds(shown)
	end
end

local function label(): ()
	local lines = string.split(if isShifted then pages[page].shifted else pages[page].plain, " ")
	for index, row in rows do
		fill(row, lines[index] or "")
	end

	shiftKey.Style = if isShifted then "Primary" else nil
	pageKey.Text = pages[page % #pages + 1].label
end

local function turnPage(): ()
	page = page % #pages + 1
	label()
end

-- Whether a text reads from the right, going by its first letter. One with no letters is as the language is.
local function readsFromRight(text: string): boolean
	for _, code in utf8.codes(text) do
		if code >= 0x590 and code <= 0x8FF then
			return true
		elseif code >= 0xC0 and code < 0x2000 or code >= 0x3040 or string.find(utf8.char(code), "%a") then
			return false
		end
	end
	return pages[1].isRightToLeft == true
end

local function shift(): ()
	isShifted = not isShifted
	label()
end

local function typing(text: string): () -> ()
	return function(): ()
		shell.Type(text)
	end
end

local function moving(isRightwards: boolean): () -> ()
	return function(): ()
		shell.MoveCaret(isRightwards ~= isMirrored)
	end
end

shiftKey = newKey(commands, "Shift", shift)
pageKey = newKey(commands, "", turnPage)
newKey(commands, "←", moving(false)).AccessibleName = "Left"
newKey(commands, "Space", typing(" "))
newKey(commands, "→", moving(true)).AccessibleName = "Right"
local lineKey = newKey(commands, "Line", typing("\n"))
newKey(commands, "Erase", shell.Erase)
newKey(commands, "Done", shell.Submit).Style = "Primary"
joinEnds(commands:GetChildren())

local legend = make("TextLabel", panel, { Style = "Caption", SizeModeX = "Grow", TextXAlignment = "Center" })
legend.OuterMargin = Rect.new(0, 4, 0, 0)

local SHORTCUTS: { { input: string, name: string?, act: () -> (), repeats: boolean? } } = {
	{ input = "PadWest", name = "Erase", act = shell.Erase, repeats = true },
	{ input = "PadNorth", name = "Space", act = typing(" ") },
	{ input = "PadL2", name = "Shift", act = shift },
	{ input = "PadR2", name = "Page", act = turnPage },
	{ input = "PadStart", name = "Done", act = shell.Submit },
	{ input = "PadL1", act = moving(false), repeats = true },
	{ input = "PadR1", act = moving(true), repeats = true },
}

for _, shortcut in SHORTCUTS do
	local action = Input.Action(shortcut.input, { shortcut.input }, "keyboard")
	local holding: thread? = nil

	action.Began:Connect(function(): ()
		holding = coroutine.running()
		shortcut.act()

		task.wait(0.4)
		while shortcut.repeats and action.Down and holding == coroutine.running() do
			shortcut.act()
			task.wait(0.06)
		end
	end)
end

panel.Cancelled:Connect(shell.Close)

local function open(field: shell.Field): ()
	pages, page, isShifted = alphabets(Locale.Get()), 1, false
	label()

	local hints = {}
	for _, shortcut in SHORTCUTS do
		if shortcut.name then
			table.insert(hints, `{Input.DisplayName(shortcut.input)}  {shortcut.name}`)
		end
	end
	legend.Text = table.concat(hints, "      ") .. `      {Input.DisplayName("PadEast")}  Close`

	local isOnTop = field.Height > 0.5
	panel.Position = if isOnTop then UDim2.new(0.5, 0, 0, 16) else UDim2.new(0.5, 0, 1, -16)
	panel.AnchorPoint = Vector2.new(0.5, if isOnTop then 0 else 1)
	lineKey.Visible = field.IsMultiLine

	root.Visible = true
	rows[2]:GetChildren()[1]:CaptureFocus()
	Input.PushContext("keyboard")
end

shell.Changed:Connect(function(): ()
	local field = shell.Field
	if shell.Showing ~= "Keyboard" or not field then
		Input.PopContext("keyboard")
		root.Visible = false
		return
	elseif not root.Visible then
		open(field)
	end

	before.Text, after.Text = field.Before, field.After
	isMirrored = readsFromRight(field.Before .. field.After)
	preview.Direction = if isMirrored then "RightToLeft" else "LeftToRight"
end)
