--!strict
-- The card that shows a join's progress, or why a connection ended.

local host = require("@host")
local make = require("./make")

local root = make("ScreenGui", game.Overlay, {
	Name = "Notice",
	Visible = false,
	ZIndex = 1,
	BackgroundColor3 = "#05060a",
	BackgroundTransparency = 0.35,
})
local panel = make("Frame", root, {
	Style = "Panel",
	Modal = true,
	Position = UDim2.fromScale(0.5, 0.5),
	AnchorPoint = Vector2.new(0.5, 0.5),
	Size = UDim2.fromOffset(480, 0),
	MaxSize = UDim2.fromScale(1, 0),
	SizeModeY = "Fit",
	Spacing = 12,
})

local heading = make("TextLabel", panel, { Style = "Heading", SizeModeX = "Grow", TextWrapped = true })
local text = make("TextLabel", panel, { SizeModeX = "Grow", TextWrapped = true, MaxLines = 12, NoTranslate = true })
local bar = make("ProgressBar", panel, { SizeModeX = "Grow" })
local button = make("TextButton", panel, { SizeModeX = "Grow" })

button.Activated:Connect(host.Dismiss)
panel.Cancelled:Connect(host.Dismiss)

host.Changed:Connect(function(): ()
	local notice = host.Notice
	root.Visible = notice ~= nil

	if notice then
		heading.Text, text.Text = notice.Heading, notice.Text
		bar.Visible, bar.Progress = notice.Progress ~= nil, notice.Progress
		button.Text = if notice.Progress then "Cancel" else "OK"
	end
end)
