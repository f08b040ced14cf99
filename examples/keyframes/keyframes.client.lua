--!strict
-- A reward card that drops in, counts up and leaves, while its coin spins.

local animation = require("@std/animation")
local ui = require("@std/ui")

local track = animation.track

local coin = ui.ImageLabel({ Image = "assets/coin.png", Size = UDim2.fromOffset(96, 96), ResampleMode = "Pixelated" })
local title = ui.TextLabel({ Name = "Title", Style = "Heading", Text = "Level complete" })
local bar = ui.ProgressBar()
local card = ui.Column({ ui.anchor("Center"), Style = "Panel", Align = "Center", Spacing = 16, coin, title, bar })

ui.Frame({ ui.anchor("Fill"), Parent = screen, Style = "Backdrop", card })

local arrive = animation.parallel({
	track(card, "Offset", { { 0, Vector2.new(0, -400) }, { 0.8, Vector2.zero, "Bounce", "Out" } }),
	track(card, "Opacity", { { 0, 0 }, { 0.2, 1 } }),
	track(title, "VisibleCharacters", { { 0, 0 }, { 0.6, 0 }, { 1.2, #title.Text } }),
	track(bar, "Progress", { { 0, 0 }, { 1, 0 }, { 2, 0.8, "Cubic", "Out" } }),
})

local cheer = animation.parallel({
	track(coin, "Scale", { { 0, 1 }, { 0.15, 1.4, "Quad", "Out" }, { 0.6, 1, "Elastic", "Out" } }),
	track(title, "TextColor3", { { 0, "#ffffff" }, { 0.15, "#ffc66d" }, { 1.5, "#ffffff" } }),
})

local leave = track(card, "Opacity", { { 0, 1 }, { 0.4, 0 } })

animation.play(animation.sprite(coin, { Fps = 8 }), { Loops = 0 })
animation.play(animation.sequence({ arrive, cheer, leave, animation.wait(0.3) }), { Loops = 0 })
