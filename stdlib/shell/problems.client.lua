--!strict
-- The card along the bottom of the window: broken files, and the errors that scripts have raised.

local shell = require("@shell")

local make = require("./make")

local MOST_PROBLEMS, MOST_ERRORS = 5, 2
local PLAIN, FAINT = "#ffffff", "#ffb9c1"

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

local function newLine(parent: Entity, name: string, size: number, color: string, lines: number): Entity
	return make("TextLabel", parent, {
		Name = name,
		TextSize = size,
		TextColor3 = color,
		SizeModeX = "Grow",
		TextWrapped = true,
		MaxLines = lines,
		TextOverflow = "Ellipsis",
		NoTranslate = true,
		LineHeight = 1.4,
	})
end

local list = newLine(card, "Broken", 16, PLAIN, 0)
local raised = {}
for index = 1, MOST_ERRORS do
	raised[index] = {
		message = newLine(card, `Error {index}`, 16, PLAIN, 3),
		trace = newLine(card, `Trace {index}`, 13, FAINT, if index == 1 then 7 else 3),
	}
end

local foot =
	make("Part", card, { Axis = "Horizontal", Align = "Center", Spacing = 12, SizeModeX = "Grow", SizeModeY = "Fit" })
local note = newLine(foot, "Note", 14, FAINT, 0)
local dismiss = make("TextButton", foot, { Name = "Dismiss", Text = "Dismiss (F8)", TextSize = 14, Focusable = false })
dismiss.Activated:Connect(shell.DismissErrors)

shell.Changed:Connect(function(): ()
	local problems, errors = shell.Problems, shell.Errors
	local more = math.max(#problems - MOST_PROBLEMS, 0) + math.max(#errors - MOST_ERRORS, 0)

	root.Visible, foot.Visible = #problems + #errors > 0 and shell.Showing ~= "Editor", shell.Showing ~= "Welcome"
	list.Visible, list.Text = #problems > 0, table.concat(problems, "\n", 1, math.min(#problems, MOST_PROBLEMS))
	dismiss.Visible = #errors > 0

	-- The inspector is what an error is looked into with, so the card goes beneath it.
	root.ZIndex = if shell.IsInspecting then -2 else 1

	for index, labels in raised do
		local shown = errors[index]

		labels.message.Visible, labels.trace.Visible = shown ~= nil, shown ~= nil and shown.Trace ~= ""
		if shown then
			labels.message.Text, labels.trace.Text = `[{shown.Side}] {shown.Message}`, shown.Trace
		end
	end

	local unlisted = if more > 0 then `And {more} more, in the terminal. ` else ""
	note.Text = `{unlisted}The rest of the game runs on. Mend the file and save it.`
end)
