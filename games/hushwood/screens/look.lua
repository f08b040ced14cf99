--!strict
-- The game's colours and styles, and the pieces that its screens share.

local sheets = require("../world/sheets")
local ui = require("@std/ui")
local words = require("../words")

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

local function skin(name: string): string
	return `assets/skins/{name}.png`
end

local function pixelArt(style: Props): Props
	style.TexelSize, style.ResampleMode, style.CornerRadius = 3, "Pixelated", 0
	style.BorderTransparency, style.ShadowTransparency = 1, 1

	return style
end

local function framed(padding: Rect | number): Props
	return pixelArt({ BackgroundImage = "assets/panel.png", BackgroundTransparency = 0, Padding = padding })
end

local function button(size: number, more: Props?): Props
	local style = pixelArt(lettering(size, look.PAPER, more))
	style.BackgroundImage, style.Padding = skin("button"), Rect.new(14, 5, 14, 5)
	style.WhenFocused = { BackgroundImage = skin("button-lit") }

	return style
end

-- The font's texels are a tenth of its size, so sizes in tens stay crisp.
local STYLES: { [string]: Props } = {
	Body = lettering(30, look.PAPER),
	Small = lettering(20, look.PAPER),
	Caption = lettering(20, look.FAINT),
	Heading = lettering(40, look.GOLD),
	TextButton = button(30, { TextScaled = true, MinTextSize = 20 }),
	SmallButton = { Extends = "TextButton", TextSize = 20, MinTextSize = 10 },
	Panel = framed(28),
	Plaque = framed(Rect.new(18, 12, 18, 12)),
	Well = { BackgroundColor3 = "#201834", CornerRadius = 0 },
	Slider = pixelArt({
		TrackImage = skin("groove"),
		FillImage = skin("fill"),
		ThumbImage = skin("knob"),
		ThumbSize = 24,
		TrackThickness = 15,
	}),
	Toggle = pixelArt({ OnImage = skin("fill"), OffImage = skin("groove"), KnobImage = skin("knob"), KnobInset = 3 }),
	Dropdown = button(20, {
		ArrowImage = skin("arrow"),
		ListImage = skin("groove"),
		FillImage = skin("button-lit"),
		KnobImage = skin("tick"),
		ScrollBarImage = skin("fill"),
	}),
	FocusRing = { BorderColor3 = look.GOLD, BorderSizePixel = 3 },
	Dialogue = framed(24),
	DialogueSpeaker = lettering(30, look.GOLD),
	DialogueText = lettering(30, look.PAPER),
	DialogueChoice = { Extends = "TextButton", TextXAlignment = "Left" },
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

-- `say` gives a text's key, and an input for each of its {names}, which is drawn as that key or button.
function look.prompt(style: string, say: () -> (string, { [string]: string }), more: Props?): Entity
	local label = look.label(style, "", more)

	ui.watch(function(): { any }
		local key, inputs = say()
		local names, pictures = {}, {}
		for name, input in inputs do
			names[name] = words.translate(Input.DisplayName(input))
			pictures[name] = { image = Input.Glyph(input), size = 24 }
		end

		words.language:get()
		return { Locale.TranslateSpans(key, names, pictures) }
	end, function(said: { any }): ()
		label.Text, label.TextSpans = said[1], said[2]
	end, label)

	return label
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
