--!strict
-- The overlay that lists broken files, along the bottom of the window.

local shell = require("@shell")
local make = require("./make")

local MOST_SHOWN = 5

local root = make("ScreenGui", game.Overlay, { Name = "Problems", Visible = false, ZIndex = 1, Padding = 16 })
local card = make("Frame", root, {
	Position = UDim2.fromScale(0.5, 1),
	AnchorPoint = Vector2.new(0.5, 1),
	Size = UDim2.fromScale(1, 0),
	MaxSize = UDim2.fromOffset(960, 0),
	SizeModeY = "Fit",
	Padding = 16,
	Spacing = 6,
	BackgroundColor3 = "#38121a",
	BorderColor3 = "#ff6b7d",
	BorderSizePixel = 2,
	CornerRadius = 12,
})

local function newLine(size: number, color: string): make.Entity
	return make("TextLabel", card, { TextSize = size, TextColor3 = color, SizeModeX = "Grow", TextWrapped = true })
end

local list, note = newLine(16, "#ffffff"), newLine(14, "#ffb9c1")
list.LineHeight = 1.4

shell.Changed:Connect(function(): ()
	local problems = shell.Problems
	local unlisted = if #problems > MOST_SHOWN then `And {#problems - MOST_SHOWN} more, in the terminal. ` else ""

	root.Visible, note.Visible = #problems > 0 and shell.Showing ~= "Editor", shell.Showing ~= "Welcome"
	list.Text = table.concat(problems, "\n", 1, math.min(#problems, MOST_SHOWN))
	note.Text = `{unlisted}The rest of the game runs on. Mend the file and save it.`
end)
