--!strict
-- The card that shows a join's progress, or why a connection ended.

local shell = require("@shell")
local make = require("./make")
local makeDialog = require("./dialog")

local root, panel = makeDialog("Notice", 480)
root.ZIndex = 1

local heading = make("TextLabel", panel, { Style = "Heading", SizeModeX = "Grow", TextWrapped = true })
local text = make("TextLabel", panel, { SizeModeX = "Grow", TextWrapped = true, MaxLines = 12, NoTranslate = true })
local bar = make("ProgressBar", panel, { SizeModeX = "Grow" })
local button = make("TextButton", panel, { SizeModeX = "Grow" })

button.Activated:Connect(shell.Dismiss)
panel.Cancelled:Connect(shell.Dismiss)

shell.Changed:Connect(function(): ()
	local notice = shell.Notice
	root.Visible = notice ~= nil

	if notice then
		heading.Text, text.Text = notice.Heading, notice.Text
		bar.Visible, bar.Progress = notice.Progress ~= nil, notice.Progress
		button.Text = if notice.Progress then "Cancel" else "OK"
	end
end)
