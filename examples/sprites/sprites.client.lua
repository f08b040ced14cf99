--!strict
-- Sprite sheets, tiles and a nine-slice frame, and the ways in which an image fills a node.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local root = make("ScreenGui", game.Overlay, { Style = "Backdrop", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 24

local function newSprite(name: string, parent: Entity, properties: { [string]: any }): Entity
	properties.Image, properties.ResampleMode = `assets/{name}.png`, "Pixelated"
	return make("ImageLabel", parent, properties)
end

-- Each cell has an equal share of the time, and the goal is one past the last.
local function animate(sprite: Entity, seconds: number): ()
	Tween.TweenProperty(sprite, "Cell", sprite.SheetSize.X, seconds):SetLoops(0)
end

local stage = make("Frame", root, { Size = Vector2.new(1104, 384), CornerRadius = 16, ClipsDescendants = true })
stage.BackgroundColor3, stage.GradientColor3 = "#2b3a78", "#f0a27c"

local TILES: { [string]: Rect } = { hills = Rect.new(0, 192, 1104, 320), ground = Rect.new(0, 320, 1104, 384) }
for name, area in TILES do
	newSprite(name, stage, { ScaleType = "Tile", TexelSize = 8, Position = area.Min, Size = area.Max - area.Min })
end

for index = 0, 3 do
	local position = Vector2.new(672 + 96 * index, 120)
	animate(newSprite("coin", stage, { Position = position, Size = Vector2.new(64, 64) }), 0.6)
end

local hero = newSprite("hero", stage, { Name = "Hero", Position = Vector2.new(488, 192), Size = Vector2.new(128, 128) })
animate(hero, 0.6)

local sign = newSprite("frame", stage, { ScaleType = "Slice", SliceBorder = 4, TexelSize = 4 })
sign.Position, sign.SizeModeX, sign.SizeModeY = Vector2.new(32, 32), "Fit", "Fit"
sign.Padding, sign.Spacing = 28, 16
make("TextLabel", sign, { Text = "This frame is 12 texels wide.", TextSize = 22, TextColor3 = "#fff1d6" })

local turn = make("TextButton", sign, { Text = "Turn round", TextSize = 20, Size = Vector2.new(176, 48) })
turn.Activated:Connect(function(): ()
	hero.FlipX = not hero.FlipX
end)
turn:CaptureFocus()

local cards = make("Part", root, { Size = Vector2.new(1104, 208), Axis = "Horizontal", Spacing = 24 })
for _, scaleType in { "Stretch", "Fit", "Crop", "Tile" } do
	local card = make("Frame", cards, { Style = "Panel", SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 16 })
	make("TextLabel", card, { Text = scaleType, Style = "Caption", TextSize = 18 })

	local picture = make("ImageLabel", card, { Image = "assets/moon.png", ScaleType = scaleType, TexelSize = 0.2 })
	picture.SizeModeX, picture.SizeModeY, picture.CornerRadius = "Grow", "Grow", 8
end
