--!strict
-- A hand of cards, made of gradients, shadows and transforms. Clicks follow what is drawn.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local CARDS = {
	{ name = "Ember", top = "#ff9d5c", bottom = "#b3264f" },
	{ name = "Dune", top = "#ffd36e", bottom = "#b35a16" },
	{ name = "Moss", top = "#86e0a0", bottom = "#126b66" },
	{ name = "Tide", top = "#74d0ff", bottom = "#2b46b8" },
	{ name = "Dusk", top = "#d9a0ff", bottom = "#5a2ca8" },
}

Styles.Define("Card", {
	Size = Vector2.new(200, 288),
	CornerRadius = 20,
	Padding = 20,
	BorderColor3 = "#ffffff",
	BorderTransparency = 0.6,
	BorderSizePixel = 2,
	ShadowBlur = 24,
	ShadowOffset = Vector2.new(0, 8),
	Transition = 0.12,
	WhenHovered = { Scale = 1.05 },
	WhenFocused = { Scale = 1.12, ShadowBlur = 48, ShadowOffset = Vector2.new(0, 24) },
})

local root = make("ScreenGui", game.Overlay, { BackgroundColor3 = "#2a3050", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 12

make("TextLabel", root, { Text = "Pick a card", Style = "Heading", TextSize = 48 })
make(
	"TextLabel",
	root,
	{ Text = "Choose one to spend it, and again to take it back.", Style = "Caption", TextSize = 22 }
)
local hand = make("Part", root, { Size = Vector2.new(1104, 448) })

for index, look in CARDS do
	local fromMiddle = index - 3
	local card = make("Frame", hand, {
		Name = look.name,
		Style = "Card",
		UIClickable = true,
		AccessibleName = look.name,
		BackgroundColor3 = look.top,
		GradientColor3 = look.bottom,
		GradientAngle = 70,
		Position = UDim2.fromScale(0.5, 0.5),
		AnchorPoint = Vector2.new(0.5, 0.5),
		Offset = Vector2.new(228 * fromMiddle, 14 * fromMiddle ^ 2),
		Rotation = 7 * fromMiddle,
		Align = "Center",
		Justify = "SpaceAround",
	})

	local gem = make("Frame", card, { Size = Vector2.new(72, 72), Rotation = 45, CornerRadius = 12, OuterMargin = 24 })
	gem.BackgroundColor3, gem.GradientColor3, gem.GradientAngle = "#ffffff", look.top, 45
	gem.ShadowColor3, gem.ShadowBlur = "#ffffff", 32
	make("TextLabel", card, { Text = look.name, Style = "Heading", TextSize = 32 })

	card.Activated:Connect(function(): ()
		card.Opacity = if card.Opacity == 1 then 0.3 else 1
	end)
end

hand:WaitForChild("Moss"):CaptureFocus()
