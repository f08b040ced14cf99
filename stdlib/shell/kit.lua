--!strict
-- What the inspector and the editor both build with: a denser theme, and a few small parts.

local shell = require("@shell")
local ui = require("@std/ui")

local TEXT_SIZE = 13

local kit = { THEME = "tools", ROW = 26, ACCENT = "#7ca4ff", WARNING = "#ffc66d" }

local field = { TextSize = TEXT_SIZE, CornerRadius = 5, BorderColor3 = "#3d4358", Padding = Rect.new(6, 0, 6, 0) }
local button =
	{ TextSize = TEXT_SIZE, CornerRadius = 5, MinSize = Vector2.new(0, kit.ROW), Padding = Rect.new(10, 2, 10, 2) }

Styles.DefineTheme(kit.THEME, {
	TextBox = field,
	Dropdown = { TextSize = TEXT_SIZE, CornerRadius = 5, Padding = Rect.new(8, 0, 26, 0) },
	TextButton = button,
	Tab = button,
	SelectedTab = button,
	Checkbox = { TextSize = TEXT_SIZE, MinSize = Vector2.new(18, 18), CornerRadius = 4 },
	RowText = { TextSize = TEXT_SIZE },
	Caption = { TextSize = 12 },
	Heading = { TextSize = 18 },
	Well = { CornerRadius = 6 },
	Bar = { BackgroundColor3 = "#1d202b", Padding = 8 },
})

-- A UI root for a tool, drawn beneath the core menu and the shell's other screens.
function kit.root(props: Props): Entity
	return ui.ScreenGui({ Parent = game.Overlay, Theme = kit.THEME, ZIndex = -1, props })
end

-- A one-line label for names and values. It is never translated, and overflows with an ellipsis.
function kit.text(style: string, text: Bindable<string>, props: Props?): Entity
	return ui.TextLabel({
		{ Style = style, Text = text, NoTranslate = true, TextOverflow = "Ellipsis", MaxLines = 1 },
		props,
	})
end

function kit.button(text: string, onActivated: () -> (), props: Props?): Entity
	return ui.TextButton({ { Name = text, Text = text, NoTranslate = true, Activated = onActivated }, props })
end

function kit.row(props: Props): Entity
	return ui.Row({ { Size = UDim2.fromOffset(0, kit.ROW), SizeModeX = "Grow", Spacing = 4 }, props })
end

-- Calls `callback` at an interval of `seconds`, until `entity` is destroyed.
function kit.every(seconds: number, entity: Entity, callback: () -> ()): ()
	task.spawn(function(): ()
		while task.wait(seconds) and entity:IsAlive() do
			task.spawn(callback)
		end
	end)
end

-- The closed outline of a game node, or of `rect` within that node, in window coordinates.
function kit.outline(id: number?, rect: Rect?): { Vector }
	local geometry = id and shell.Geometry(id)
	if not id or not geometry then
		return {}
	end

	local min, max = if rect then rect.Min else Vector2.zero, if rect then rect.Max else geometry.Size
	local points = { min, Vector2.new(max.X, min.Y), max, Vector2.new(min.X, max.Y), min }

	for index, point in points do
		points[index] = shell.ToWindow(id, point) :: Vector
	end
	return points
end

-- Opens a modal card beside a node, which a press outside closes. Returns a function that closes it.
function kit.popover(anchor: Entity, content: Entity): () -> ()
	local root = kit.root({ Name = "Popover", ZIndex = 100 })
	local card = ui.Column({ Style = "Popover", Padding = 10, UIClickable = true, Focusable = false, content })

	local function close(): ()
		root:Destroy()
	end

	ui.Part({
		ui.anchor("Fill"),
		Parent = root,
		Modal = true,
		UIClickable = true,
		Focusable = false,
		Pressed = close,
		Cancelled = close,
		card,
	})

	local beside = anchor:ToWindow(Vector2.zero) - Vector2.new(card.AbsoluteSize.X + 8, 0)
	card.Position = vector.max(vector.min(beside, root.AbsoluteSize - card.AbsoluteSize), Vector2.zero)
	return close
end

-- Strips the shell script's file and line from an error message.
function kit.cause(problem: string): string
	return (string.gsub(problem, "^[%w_/.]+%.lua:%d+: ", ""))
end

-- Ctrl, or a Mac's Command.
function kit.isCommandHeld(): boolean
	return Input.IsHeld("Ctrl") or Input.IsHeld("Super")
end

return kit
