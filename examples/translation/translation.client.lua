--!strict
-- One screen in five languages, from locales.csv. The core menu can switch them too.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local NAMES = { en = "English", de = "Deutsch", ru = "Русский", ar = "العربية", zh = "中文" }
local COLORS = { who = "#7ca4ff", count = "#ffc66d" }

local root = make("ScreenGui", game.Overlay, { Style = "Backdrop", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 24

local tabs = make("Part", root, { Size = Vector2.new(880, 56), Axis = "Horizontal", Spacing = 16 })
local panel = make("Frame", root, { Style = "Panel", Size = Vector2.new(880, 440), Spacing = 24 })
panel.Align, panel.Justify = "Center", "Center"

-- A text that is a key follows the language by itself.
make("TextLabel", panel, { Name = "Title", Text = "title", Style = "Heading", TextSize = 56 })
make("TextLabel", panel, { Text = "welcome", Style = "Caption", TextSize = 26 })

local purse = make("TextLabel", panel, { Name = "Purse", TextSize = 30, OuterMargin = 16, NoTranslate = true })
local work = make("TextButton", panel, { Text = "work", TextSize = 22, Size = Vector2.new(280, 56) })
local coins = 12

-- A text with values in it is made again when they change, or the language does.
local function refresh(): ()
	local text, spans = Locale.TranslateSpans("purse", { who = "Zoë", count = coins }, COLORS)
	purse.Text = text
	purse:SetTextSpans(spans)

	for _, tab in tabs:GetChildren() do
		tab.Style = if tab.Name == Locale.Get() then "Primary" else ""
	end
end

for _, tag in Locale.List() do
	local tab = make("TextButton", tabs, { Name = tag, Text = NAMES[tag], TextSize = 22 })
	tab.SizeModeX, tab.SizeModeY = "Grow", "Grow"

	tab.Activated:Connect(function(): ()
		Locale.Set(tag)
	end)
end

work.Activated:Connect(function(): ()
	coins += 1
	refresh()
end)

Locale.Changed:Connect(refresh)
refresh()
work:CaptureFocus()
