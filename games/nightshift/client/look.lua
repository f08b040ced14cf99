--!strict
-- The palette and the styles.

local look = {
	INK = "#070b14",
	PAPER = "#eef3fb",
	MIST = "#9db0cc",
	AMBER = "#ffc15e",
	CYAN = "#7fe3ff",
	RED = "#ff5a4a",
}

local function lettering(size: number, color: string, isBold: boolean): Props
	return {
		TextSize = size,
		TextColor3 = color,
		Bold = isBold,
		TextShadowOffset = Vector2.new(0, 2),
		TextShadowTransparency = 0.35,
	}
end

local STYLES: { [string]: Props } = {
	Logo = lettering(88, look.PAPER, true),
	Heading = lettering(42, look.AMBER, true),
	Figure = lettering(36, look.PAPER, true),
	Body = lettering(22, look.PAPER, false),
	Caption = lettering(17, look.MIST, false),
	Panel = { BackgroundColor3 = "#0d1424", BorderColor3 = "#2b3a58", BorderSizePixel = 1, CornerRadius = 6 },
	TextButton = {
		TextSize = 22,
		TextColor3 = look.PAPER,
		Bold = true,
		BackgroundColor3 = "#1b2740",
		CornerRadius = 4,
		Padding = Rect.new(18, 11, 18, 11),
		WhenHovered = { BackgroundColor3 = "#2b3d63" },
		WhenFocused = { BackgroundColor3 = "#2b3d63" },
	},
	TextBox = { TextSize = 22, CornerRadius = 4 },
	Toggle = { OnColor3 = look.AMBER },
	Slider = { FillColor3 = look.AMBER },
	FocusRing = { BorderColor3 = look.AMBER, BorderSizePixel = 2, CornerRadius = 6 },
}

for name, style in STYLES do
	Styles.Define(name, style)
end

return look
