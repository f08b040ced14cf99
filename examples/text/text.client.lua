--!strict
-- Fonts, writing systems and text effects. Every glyph that is not Latin comes from fonts/.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local GOLD, SKY = "#ffc66d", "#7ca4ff"
local SPEECH = "Take this lantern, traveller. The road to Eastmere is dark."
local STORY = "The keeper climbed all two hundred steps at dusk, trimmed the wick, wiped the salt from the glass, "
	.. "and sat down to wait for a ship that had been due since spring."

local root = make("ScreenGui", game.Overlay, { Style = "Backdrop", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 24

local title = make("TextLabel", root, { Text = "Words & Letters", Font = "fonts/serif.ttf", TextSize = 80 })
title.TextColor3, title.TextStrokeColor3, title.TextStrokeWidth = GOLD, "#6b3410", 4

local cards = make("Part", root, { Size = Vector2.new(1104, 328), Axis = "Horizontal", Spacing = 24 })

local function newCard(caption: string): Entity
	local card = make("Frame", cards, { Style = "Panel", SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 16 })
	make("TextLabel", card, { Text = caption, Style = "Caption", TextSize = 18 })
	return card
end

local faces = newCard("Faces")
make("TextLabel", faces, { Text = "Regular", TextSize = 28 })
for _, face in { "Bold", "Italic", "Underline", "Strikethrough" } do
	make("TextLabel", faces, { Text = face, TextSize = 28, [face] = true })
end

local scripts = newCard("Writing systems")
for _, greeting in
	{
		"مرحبا بالعالم",
		"שלום עולם",
		"नमस्ते दुनिया",
		"你好，世界",
		"🏮 🌙 🎉",
	}
do
	make("TextLabel", scripts, { Text = greeting, TextSize = 28 })
end

make("TextLabel", newCard("Six lines at most"), {
	Name = "Story",
	Text = STORY,
	TextSize = 26,
	LineHeight = 1.5,
	SizeModeX = "Grow",
	TextWrapped = true,
	MaxLines = 6,
	TextOverflow = "Ellipsis",
})

local dialogue = make("Frame", root, { Style = "Panel", Size = Vector2.new(1104, 104), Axis = "Horizontal" })
dialogue.Align, dialogue.Justify = "Center", "SpaceBetween"

local speech = make("TextLabel", dialogue, { Name = "Speech", Text = SPEECH, TextSize = 28 })
speech:SetTextSpans({ { len = 10 }, { len = 7, color = GOLD }, { len = 25 }, { len = 8, color = SKY } })

local function speak(): ()
	speech.VisibleCharacters = 0
	Tween.TweenProperty(speech, "VisibleCharacters", #SPEECH, 1.5)
end

local again = make("TextButton", dialogue, { Text = "Again", TextSize = 20, Size = Vector2.new(128, 52) })
again.Activated:Connect(speak)
again:CaptureFocus()
speak()

function Update(): ()
	local offsets = {}
	for character = 43, 50 do
		offsets[character] = Vector2.new(0, 3 * math.sin(6 * game.Time - character))
	end
	speech:SetGlyphOffsets(offsets)
end
