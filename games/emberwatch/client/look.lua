--!strict
-- The palette and the styles.

local look = {
	INK = "#140f24",
	PAPER = "#fff4dc",
	GOLD = "#ffd04a",
	FLAME = "#ff8c2e",
	MIST = "#b8a8dc",
	CLOAKS = { "#ff6a5c", "#60b0ff", "#ffd84a", "#f080f0" },
	-- Cells of assets/icons.png.
	HEART = 3,
	FIRE = 8,
	LOST_HEART = 9,
}

-- The font's texels are a tenth of its size, so sizes in tens stay crisp.
local function lettering(size: number, color: string, more: Props?): Props
	local style = table.clone(more or {})
	style.Font, style.TextSize, style.TextColor3, style.Bold = "assets/pixels.ttf", size, color, false
	return style
end

local function outlined(size: number, color: string): Props
	return lettering(size, color, { TextStrokeColor3 = look.INK, TextStrokeWidth = size / 10 })
end

local STYLES: { [string]: Props } = {
	Logo = outlined(100, look.GOLD),
	Heading = outlined(60, look.GOLD),
	Body = outlined(30, look.PAPER),
	Small = outlined(20, look.PAPER),
	Caption = outlined(20, look.MIST),
	Panel = {
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.15,
		BorderColor3 = "#483680",
		BorderSizePixel = 3,
		CornerRadius = 0,
	},
	TextButton = lettering(30, look.PAPER, {
		BackgroundColor3 = "#2c2050",
		BorderColor3 = "#483680",
		BorderSizePixel = 3,
		CornerRadius = 0,
		Padding = Rect.new(18, 9, 18, 9),
		WhenFocused = { BackgroundColor3 = "#a83c20" },
	}),
	TextBox = lettering(30, look.PAPER, { CornerRadius = 0 }),
	Toggle = { OnColor3 = look.FLAME },
	FocusRing = { BorderColor3 = look.GOLD, BorderSizePixel = 3, CornerRadius = 0 },
}

for name, style in STYLES do
	Styles.Define(name, style)
end

return look
