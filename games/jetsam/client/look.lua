--!strict
-- The game's colours and styles.

local look = {}

look.CREAM = Color3.fromHex("#fff6e4")
look.MIST = Color3.fromHex("#a9cddb")
look.GOLD = Color3.fromHex("#ffcf66")
look.NAVY = Color3.fromHex("#0d2a3f")
look.WELL = Color3.fromHex("#163d57")
look.EDGE = Color3.fromHex("#2f6380")

export type Suit = { name: string, light: Vector, dark: Vector }

look.SUITS = {
	{ name = "suit.shell", light = Color3.fromHex("#f4735f"), dark = Color3.fromHex("#c9363f") },
	{ name = "suit.star", light = Color3.fromHex("#eda526"), dark = Color3.fromHex("#c96f0c") },
	{ name = "suit.fish", light = Color3.fromHex("#4a9df0"), dark = Color3.fromHex("#2559c0") },
	{ name = "suit.kelp", light = Color3.fromHex("#43b876"), dark = Color3.fromHex("#177a50") },
} :: { Suit }
look.WILD = { name = "rank.compass", light = Color3.fromHex("#6a4fb0"), dark = Color3.fromHex("#2a2060") } :: Suit

-- The colour of each seat's name in the chat.
look.VOICES = { "#ffa694", "#ffd98a", "#9ccdff", "#8fe6b8" }

Styles.DefineTheme("jetsam", {
	TextLabel = { TextColor3 = look.CREAM, TextSize = 18 },
	Heading = { TextColor3 = look.CREAM, TextSize = 32, Bold = true },
	Caption = { TextColor3 = look.MIST, TextSize = 15 },
	Panel = {
		BackgroundColor3 = look.NAVY,
		BorderColor3 = look.EDGE,
		CornerRadius = 22,
		Padding = 28,
		ShadowBlur = 28,
		ShadowOffset = Vector2.new(0, 10),
		ShadowTransparency = 0.65,
	},
	TextButton = {
		BackgroundColor3 = "#1f5373",
		BorderTransparency = 1,
		CornerRadius = 14,
		TextColor3 = look.CREAM,
		TextSize = 19,
		Bold = true,
		Transition = 0.08,
		WhenPressed = { Scale = 0.96 },
	},
	Primary = { BackgroundColor3 = look.GOLD, TextColor3 = look.NAVY },
	TextBox = { BackgroundColor3 = look.WELL, BorderColor3 = look.EDGE, TextColor3 = look.CREAM, CornerRadius = 12 },
	Slider = { FillColor3 = look.GOLD, TrackColor3 = look.EDGE, ThumbColor3 = look.CREAM },
	Toggle = { OnColor3 = look.GOLD, OffColor3 = look.EDGE },
	Toast = { BackgroundColor3 = look.NAVY, BorderColor3 = look.GOLD },
	FocusRing = { BorderColor3 = "#ffffff", BorderSizePixel = 3 },
})
Styles.Theme = "jetsam"

Styles.Define("Chosen", { Extends = "TextButton", BackgroundColor3 = look.CREAM, TextColor3 = look.NAVY })
Styles.Define(
	"Lifting",
	{ Scale = 1, Transition = 0.08, WhenHovered = { Scale = 1.06 }, WhenFocused = { Scale = 1.06 } }
)
Styles.Define("Pill", {
	BackgroundColor3 = look.NAVY,
	CornerRadius = 20,
	Padding = Rect.new(14, 5, 14, 5),
	TextColor3 = look.CREAM,
	TextSize = 16,
	TextXAlignment = "Center",
	Bold = true,
	Transition = 0.15,
})
Styles.Define("GoldPill", { Extends = "Pill", BackgroundColor3 = look.GOLD, TextColor3 = look.NAVY })

return look
