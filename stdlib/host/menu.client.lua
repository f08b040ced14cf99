--!strict
-- The core menu. It may have 68 nodes.

local host = require("@host")
local make = require("./make")

local root = make("ScreenGui", game.Overlay, {
	Name = "Menu",
	Visible = false,
	BackgroundColor3 = "#05060a",
	BackgroundTransparency = 0.35,
})

local panel = make("Frame", root, {
	Style = "Panel",
	Modal = true,
	Position = UDim2.fromScale(0.5, 0.5),
	AnchorPoint = Vector2.new(0.5, 0.5),
	Size = UDim2.fromOffset(320, 0),
	MaxSize = UDim2.fromScale(1, 0),
	SizeModeY = "Fit",
	Spacing = 10,
})

local title = make("TextLabel", panel, { Style = "Heading", SizeModeX = "Grow", TextWrapped = true })
local status = make("TextLabel", panel, { Style = "Caption", OuterMargin = Rect.new(0, -6, 0, 8) })

local function addEntry(text: string, style: string, onChosen: () -> ()): ()
	make("TextButton", panel, { Text = text, Style = style, SizeModeX = "Grow" }).Activated:Connect(onChosen)
end

addEntry("Resume", "Primary", host.Close)
addEntry("Quit", "TextButton", host.Quit)
panel.Cancelled:Connect(host.Close)

host.Changed:Connect(function(): ()
	root.Visible = host.Showing == "Menu"
	title.Text = host.Title
	status.Text = if host.IsPaused then "Paused" else "The game is still running"
end)
