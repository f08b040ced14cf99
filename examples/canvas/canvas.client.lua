--!strict
-- A board that is scaled to fit any window, under a bar that keeps its size and follows UIScale.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local DESIGN = Vector2.new(640, 360)
local UI_SCALES = { 0.75, 1, 1.25, 1.5 }

-- The root covers the window, so one of its sides may be longer than designed. The board never is.
local canvas = make("ScreenGui", game.Overlay, { Name = "Canvas", Style = "Backdrop", DesignSize = DESIGN })
local board = make("Part", canvas, {
	Name = "Board",
	Size = DESIGN,
	Position = UDim2.fromScale(0.5, 0.5),
	AnchorPoint = Vector2.new(0.5, 0.5),
	Columns = 16,
	CellSize = Vector2.new(40, 40),
})

for cell = 0, 16 * 9 - 1 do
	make("Frame", board, { BackgroundColor3 = if (cell + cell // 16) % 2 == 0 then "#232c4d" else "#2a355c" })
end

for _, corner in { Vector2.zero, Vector2.new(1, 0), Vector2.new(0, 1), Vector2.one } do
	local pin = make("Part", canvas, { Position = UDim2.fromScale(corner.X, corner.Y), AnchorPoint = corner })
	pin.Size, pin.Padding = Vector2.new(40, 40), 12
	make("Frame", pin, { Size = UDim2.fromScale(1, 1), CornerRadius = 8, BackgroundColor3 = "#ffc66d" })
end

local words = make("Part", canvas, { Size = UDim2.fromScale(1, 0.9), Align = "Center", Justify = "Center" })
make("TextLabel", words, { Text = "640 × 360", Style = "Heading", TextSize = 56 })
local report = make("TextLabel", words, { Name = "Report", TextSize = 14, TextColor3 = "#c5cef0" })

local hud = make("ScreenGui", game.Overlay, { Align = "Center", Justify = "End", Padding = 32 })
local bar = make("Frame", hud, { Name = "Bar", Style = "Panel", SizeModeX = "Fit", SizeModeY = "Fit", Padding = 16 })
bar.Axis, bar.Align, bar.Spacing = "Horizontal", "Center", 12
make("TextLabel", bar, { Text = "UI scale", TextSize = 16, OuterMargin = 4 })

for _, scale in UI_SCALES do
	make("TextButton", bar, { Name = `{scale * 100}%`, Text = `{scale * 100}%` }).Activated:Connect(function(): ()
		Window.UIScale = scale
	end)
end

make("TextButton", bar, { Text = "Fullscreen", Style = "Primary" }).Activated:Connect(function(): ()
	Window.Fullscreen = not Window.Fullscreen
end)
bar:WaitForChild("100%"):CaptureFocus()

function Update(): ()
	local window = screen.AbsoluteSize * Window.UIScale
	local zoom = window.X / canvas.AbsoluteSize.X
	report.Text = string.format("drawn at %.0f%% in a window of %.0f × %.0f", 100 * zoom, window.X, window.Y)
end
