--!strict
-- The game's colours and styles, and the pieces that its screens share.

local sheets = require("../world/sheets")
local ui = require("@std/ui")

local look = {
	PAPER = "#fff4dc",
	FAINT = "#bcb0d8",
	GOLD = "#ffc84a",
	INK = "#1c1430",
}

local function lettering(size: number, color: string, more: Props?): Props
	local style = table.clone(more or {})
	style.Font, style.TextSize, style.TextColor3, style.Bold = "assets/pixels.ttf", size, color, false

	return style
end

local function framed(padding: Rect | number): Props
	return {
		Image = "assets/panel.png",
		ScaleType = "Slice",
		SliceBorder = 4,
		TexelSize = 3,
		ResampleMode = "Pixelated",
		BackgroundTransparency = 1,
		BorderTransparency = 1,
		ShadowTransparency = 1,
		CornerRadius = 0,
		Padding = padding,
	}
end

local function button(size: number): Props
	return lettering(size, look.PAPER, {
		BackgroundColor3 = "#4a3c6c",
		BackgroundTransparency = 0,
		BorderTransparency = 1,
		CornerRadius = 0,
		Padding = Rect.new(14, 5, 14, 5),
		WhenFocused = { BackgroundColor3 = "#6c549c" },
		WhenDisabled = { BackgroundColor3 = "#382e52", TextColor3 = "#7c7098" },
	})
end

-- The font's texels are a tenth of its size, so sizes in tens stay crisp.
local STYLES: { [string]: Props } = {
	Body = lettering(30, look.PAPER),
	Small = lettering(20, look.PAPER),
	Caption = lettering(20, look.FAINT),
	Heading = lettering(40, look.GOLD),
	TextButton = button(30),
	SmallButton = { Extends = "TextButton", TextSize = 20 },
	Panel = framed(28),
	Plaque = framed(Rect.new(18, 12, 18, 12)),
	Well = { BackgroundColor3 = "#201834", CornerRadius = 0 },
	KeyCap = lettering(20, look.INK, { BackgroundColor3 = look.PAPER, Padding = Rect.new(8, 1, 6, 1) }),
	Slider = { FillColor3 = look.GOLD, TrackColor3 = "#4a3c6c", ThumbColor3 = look.PAPER },
	FocusRing = { BorderColor3 = look.GOLD, BorderSizePixel = 3 },
	Dialogue = framed(24),
	DialogueSpeaker = lettering(30, look.GOLD),
	DialogueText = lettering(30, look.PAPER),
	DialogueChoice = { Extends = "TextButton", TextXAlignment = "Left", BackgroundColor3 = "#382e52" },
}

for name, style in STYLES do
	Styles.Define(name, style)
end

-- A root of its own, laid out for 1280x720 and scaled to the window.
function look.layer(name: string, zIndex: number): Entity
	return ui.ScreenGui({ Name = name, Parent = game.Overlay, ZIndex = zIndex, DesignSize = Vector2.new(1280, 720) })
end

function look.label(style: string, text: Bindable<string> | Readable<number>, more: Props?): Entity
	return ui.TextLabel({ Style = style, Text = text, more })
end

-- Its name is also the key of its text.
function look.button(name: string, onActivated: () -> (), more: Props?): Entity
	return ui.apply(
		ui.TextButton({ Name = name, Text = name, SizeModeX = "Grow", Activated = onActivated }),
		more or {}
	)
end

-- A cell of the items' sheet.
function look.icon(cell: Bindable<number>, side: number, more: Props?): Entity
	return ui.ImageLabel({
		Image = sheets.items.image,
		ResampleMode = "Pixelated",
		Cell = cell,
		Size = Vector2.new(side, side),
		more,
	})
end

function look.panel(width: number, contents: Props): Entity
	return ui.Frame({
		ui.anchor("Center"),
		Style = "Panel",
		Size = Vector2.new(width, 0),
		SizeModeY = "Fit",
		Spacing = 14,
		contents,
	})
end

return look
