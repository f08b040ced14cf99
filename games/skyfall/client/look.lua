--!strict
-- The palette and the styles.

local look = { INK = "#241f52", GOLD = "#ffd23f", MIST = "#c9c6f2", ICE = "#8ffcff", ROW = "#3d3685" }

Styles.Define("Card", {
	BackgroundColor3 = look.INK,
	BackgroundTransparency = 0.06,
	CornerRadius = 20,
	Padding = 20,
	Spacing = 10,
})
Styles.Define("TextButton", {
	BackgroundColor3 = "#564dc0",
	BorderSizePixel = 0,
	CornerRadius = 14,
	Padding = Rect.new(20, 12, 20, 12),
	TextSize = 24,
	Bold = true,
	Transition = 0.08,
	WhenFocused = { Scale = 1.03 },
})
Styles.Define("Primary", { Extends = "TextButton", BackgroundColor3 = look.GOLD, TextColor3 = look.INK })
Styles.Define("Slider", { FillColor3 = look.GOLD })
Styles.Define("Toggle", { OnColor3 = look.GOLD })
Styles.Define("FocusRing", { BorderColor3 = "#ffffff", BorderSizePixel = 4 })
Styles.Define("Heading", { TextSize = 34, Bold = true, TextColor3 = look.GOLD })
Styles.Define("Body", { TextSize = 20, Bold = true, TextColor3 = "#ffffff" })
Styles.Define("Caption", { TextSize = 17, TextColor3 = look.MIST })
Styles.Define("Outlined", { Extends = "Body", TextStrokeColor3 = look.INK, TextStrokeWidth = 4 })

return look
