--!strict
-- A panel that the player can move, resize and close, and that comes to the front when it is used.

local build = require("../ui/build")
local check = require("../check")
local direction = require("../ui/direction")
local layer = require("./layer")
local pieces = require("./pieces")
local props = require("./props")
local reactive = require("../ui/reactive")
local steer = require("./steer")
local types = require("../types")
local ui = require("../ui")

type SizeMode = "Fixed" | "Fit" | "Grow"

local TAG = "std.Window"
-- Windows share the ZIndex values from here up.
local LOWEST = 100
local GRIP, STEP = 18, 8
local GRIP_POINTS = { Vector2.new(6, 13), Vector2.new(13, 13), Vector2.new(13, 6) }
-- The width of title bar that always stays inside the window's parent.
local HANDHOLD = 64

-- On the window's own node, these would scroll or line up its title bar and grip, and miss its children.
-- stylua: ignore
local OF_THE_CONTENT = {
	"Axis", "Align", "Justify", "Spacing", "Wrap", "MarginLeft", "MarginTop", "MarginRight", "MarginBottom",
	"Columns", "CellSize", "CellPadding", "CanvasSize", "CanvasPosition", "ScrollBarThickness", "ScrollBarColor3",
	"ScrollBarImage", "SmoothScrolling",
}

local FIELDS = {
	Title = props.readable(""),
	TextSize = props.readable(16),
	Open = props.state(true),
	Closable = props.plain("boolean?"),
	Resizable = props.plain("boolean?"),
	Content = props.plain("table?"),
}

local function raise(window: Entity): ()
	local others = {}
	for _, other in Tags.Find(TAG) do
		if other ~= window and other.Parent == window.Parent then
			table.insert(others, other)
		end
	end

	table.sort(others, function(a: Entity, b: Entity): boolean
		return a.ZIndex < b.ZIndex
	end)
	table.insert(others, window)

	for place, each in others do
		each.ZIndex = LOWEST + place
	end
end

local function offsets(vector: Vector): UDim2
	return UDim2.fromOffset(vector.X, vector.Y)
end

local function keepInReach(window: Entity, barHeight: number): ()
	local parent, size = window.Parent, window.AbsoluteSize
	if not parent or size == Vector2.zero then
		return
	end

	local corner = window.AbsolutePosition - parent.AbsolutePosition
	local most = parent.AbsoluteSize - Vector2.new(HANDHOLD, barHeight)
	local allowed = vector.max(vector.min(corner, most), Vector2.new(2 * HANDHOLD - size.X, 0))

	if allowed ~= corner then
		window.Position += offsets(allowed - corner)
	end
end

-- Resizes the window from the corner opposite its grip, as far as MinSize and MaxSize allow.
local function resize(window: Entity, from: any, travel: Vector): ()
	local fixedCorner = Vector2.new(if window.IsMirrored then 1 else 0, 0)
	local outwards = Vector2.new(if window.IsMirrored then -travel.X else travel.X, travel.Y)

	window.SizeModeX, window.SizeModeY = "Fixed", "Fixed"
	window.Size = offsets(vector.max(from.pixels + outwards, Vector2.zero))
	local allowed = window.AbsoluteSize
	local growth = allowed - from.pixels

	-- Keep the scale in Size, unless a limit or a size mode was overriding it.
	window.Size = from.size + offsets(growth)
	if (window.AbsoluteSize - allowed).Magnitude > 1 then
		window.Size = offsets(allowed)
	end
	window.Position = from.position + offsets(growth * (window.AnchorPoint - fixedCorner))
end

-- Makes `handle` drag the window. `apply` gets the window's starting geometry and the
-- handle's travel since.
local function makeHandle(window: Entity, handle: Entity, apply: (from: any, travel: Vector) -> ()): ()
	local from, travel = nil, Vector2.zero

	local function begin(): () -> ()
		from, travel = { position = window.Position, size = window.Size, pixels = window.AbsoluteSize }, Vector2.zero
		local modeX: SizeMode, modeY: SizeMode = window.SizeModeX, window.SizeModeY

		return function(): ()
			window.Position, window.Size = from.position, from.size
			window.SizeModeX, window.SizeModeY = modeX, modeY
		end
	end

	local undo = nil
	handle.DragStarted:Connect(function(): ()
		undo = begin()
	end)
	handle.DragMoved:Connect(function(dx: number, dy: number): ()
		travel += Vector2.new(dx, dy)
		apply(from, travel)
	end)
	handle.DragEnded:Connect(function(isCancelled: boolean): ()
		if isCancelled then
			undo()
		end
	end)

	steer(handle, {
		begin = begin,
		move = function(step: Vector): ()
			apply({ position = window.Position, size = window.Size, pixels = window.AbsoluteSize }, step * STEP)
		end,
	})
end

return function(given: types.Props?): Entity
	local own, rest, children = props.take(given, "Window", FIELDS)
	local text, symbol = props.textOf(rest)
	local ofTheContent, visible = props.move(rest, OF_THE_CONTENT), rest.Visible
	check.unused(rest, { "ZIndex" }, "Window", "to keep it over or under other windows, give it a root of its own")

	-- With both Open and Visible, the window shows while both are true.
	if visible ~= nil and build.separate(given, "widgets.Window").Open ~= nil then
		local isVisible = reactive.readable(visible)
		visible = nil
		rest.Visible = function(): boolean
			return own.Open:get() and isVisible:get() ~= false
		end
	end

	local flow = direction.new()
	local barHeight = ui.computed(function(): number
		return math.round(own.TextSize:get() * 2.25)
	end)

	local bar = ui.Frame({
		{ TextXAlignment = flow.alignment, TextYAlignment = "Center", TextOverflow = "Ellipsis" },
		pieces.PIECE,
		text,
		Name = "TitleBar",
		Style = "TitleBar",
		Text = own.Title,
		TextSize = own.TextSize,
		UIClickable = true,
		Padding = function(): Rect
			local far = barHeight:get()
			return if flow.isMirrored:get() then Rect.new(far, 0, 12, 0) else Rect.new(12, 0, far, 0)
		end,
		Size = function(): UDim2
			return UDim2.new(1, 0, 0, barHeight:get())
		end,
	})

	local isGrid = ofTheContent.Columns or ofTheContent.CellSize or ofTheContent.CellPadding
	local layout = if isGrid then { Padding = 12 } else { Axis = "Vertical", Padding = 12, Spacing = 8 }

	local content = ui.ScrollingFrame({
		{ Name = "Content", BackgroundTransparency = 1 },
		if own.Content then { ofTheContent, own.Content } else { layout, ofTheContent },
		Position = function(): UDim2
			return UDim2.fromOffset(0, barHeight:get())
		end,
		Size = function(): UDim2
			return UDim2.new(1, 0, 1, -barHeight:get())
		end,
		children,
	})

	local grip = if own.Resizable ~= false
		then ui.Part({
			flow.anchor(ui.anchor("BottomRight", 1), ui.anchor("BottomLeft", 1)),
			Name = "Grip",
			AccessibleName = "Resize",
			Style = "Glyph",
			Size = UDim2.fromOffset(GRIP, GRIP),
			UIClickable = true,
			Points = flow.pick(GRIP_POINTS, direction.reflect(GRIP_POINTS, GRIP)),
		})
		else nil

	local window: Entity

	local function close(): ()
		own.Open:set(false)
		if reactive.isState(visible) then
			visible:set(false)
		end

		-- A Visible of the game's replaces the binding to Open, and a direct write leaves Open already false.
		if window:IsAlive() and not own.Open:get() then
			window.Visible = false
		end
	end

	window = ui.Frame({
		{
			Name = "Window",
			Style = "Popover",
			Position = UDim2.fromOffset(40, 40),
			Size = UDim2.fromOffset(320, 260),
			MinSize = Vector2.new(2 * HANDHOLD + 16, 96),
			ClipsDescendants = true,
			UIClickable = true,
			Focusable = false,
			Visible = own.Open,
		},
		rest,
		bar,
		own.Closable and ui.TextButton({
			flow.anchor(ui.anchor("TopRight", 4), ui.anchor("TopLeft", 4)),
			symbol,
			Name = "Close",
			AccessibleName = "Close",
			Style = "Tab",
			Text = "×",
			TextSize = own.TextSize,
			MinSize = Vector2.zero,
			Padding = 0,
			Size = function(): Vector
				return Vector2.one * (barHeight:get() - 8)
			end,
			Activated = close,
		}),
		content,
		grip,
	})
	Tags.Add(pieces.own(flow.follow(window)), TAG)

	-- A window that fits its children measures them through the content, until the player resizes it.
	local function passFit(): ()
		for _, mode in { "SizeModeX", "SizeModeY" } do
			if rest[mode] ~= nil then
				(content :: any)[mode] = if (window :: any)[mode] == "Fit" then "Fit" else "Fixed"
			end
		end
	end

	if rest.SizeModeX or rest.SizeModeY then
		passFit()
		ui.apply(content, {
			MaxSize = function(): UDim2
				return UDim2.new(1, 0, 1, -barHeight:get())
			end,
		})
		window:GetPropertyChangedSignal("SizeModeX"):Connect(passFit)
		window:GetPropertyChangedSignal("SizeModeY"):Connect(passFit)
	end

	-- Link focus explicitly: directional navigation cannot find a button that overlaps the bar.
	local closeButton = window:FindFirstChild("Close")
	if closeButton then
		ui.apply(bar, { NextLeft = flow.pick(nil, closeButton), NextRight = flow.pick(closeButton, nil) })
		ui.apply(closeButton, { NextLeft = flow.pick(bar, nil), NextRight = flow.pick(nil, bar) })
	end

	makeHandle(window, bar, function(from: any, travel: Vector): ()
		window.Position = from.position + offsets(travel)
		keepInReach(window, barHeight:get())
	end)

	if grip then
		makeHandle(window, grip, function(from: any, travel: Vector): ()
			resize(window, from, travel)
		end)
	end

	layer.whileAlive(window, Input.InputBegan, function(name: string): ()
		if string.find(name, "^Mouse") and layer.holds(window, Input.NodesAt(Input.Pointer)[1]) then
			raise(window)
		end
	end)
	layer.whileAlive(window, Focus.Changed, function(focused: Entity?): ()
		if layer.holds(window, focused) then
			raise(window)
		end
	end)
	layer.whileAlive(window, screen:GetPropertyChangedSignal("AbsoluteSize"), function(): ()
		keepInReach(window, barHeight:get())
	end)

	ui.watch(own.Open, function(isOpen: boolean): ()
		if isOpen then
			raise(window)
		end
	end, window)
	return window
end
