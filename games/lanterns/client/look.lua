--!strict
-- The game's colours, its layers, and the pieces that its screens are made of.

type Properties = { [string]: any }

local look = {}

look.INK = Color3.fromHex("#fff4e2")
look.FAINT = Color3.fromHex("#b9b2dc")
look.GOLD = Color3.fromHex("#ffc65c")
look.PANEL = Color3.fromHex("#171538")
look.EDGE = Color3.fromHex("#4a4380")

local function apply(node: Entity, properties: Properties): Entity
	for name, value in properties do
		(node :: any)[name] = value
	end

	return node
end

function look.make(prefab: string, parent: Entity, properties: Properties): Entity
	return apply(Instance.new(prefab, parent), properties)
end

-- A root of its own, laid out for 1280x720 and scaled to the window.
function look.layer(name: string, zIndex: number): Entity
	return look.make("ScreenGui", game.Overlay, { Name = name, ZIndex = zIndex, DesignSize = Vector2.new(1280, 720) })
end

function look.label(parent: Entity, text: string, size: number, properties: Properties?): Entity
	local label = look.make("TextLabel", parent, { Text = text, TextSize = size, TextColor3 = look.INK })

	return apply(label, properties or {})
end

Styles.Define("TextButton", {
	Size = UDim2.fromOffset(0, 46),
	SizeModeX = "Grow",
	BackgroundColor3 = "#2d2860",
	BorderTransparency = 1,
	CornerRadius = 12,
	TextColor3 = look.INK,
	TextSize = 18,
	Bold = true,
	WhenPressed = { Scale = 0.96 },
})
Styles.Define("Gold", { Extends = "TextButton", BackgroundColor3 = look.GOLD, TextColor3 = look.PANEL })
Styles.Define("FocusRing", { BorderColor3 = look.INK, BorderSizePixel = 3 })

function look.button(parent: Entity, text: string, style: string?, onClick: () -> ()): ()
	look.make("TextButton", parent, { Name = text, Text = text, Style = style }).Activated:Connect(onClick)
end

-- Moves `value` towards `goal` at the same pace whatever the frame rate, and then rests there.
function look.ease(value: number, goal: number, dt: number): number
	local eased = goal + (value - goal) * math.exp(-12 * dt)

	return if math.abs(eased - goal) < 0.002 then goal else eased
end

return look
