--!strict
-- Chimes made from one file at eight pitches, over a loop of music, with a volume for each bus.

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local NOTES = { "C", "D", "E", "F", "G", "A", "B", "C" }
local SEMITONES = { 0, 2, 4, 5, 7, 9, 11, 12 }

local root = make("ScreenGui", game.Overlay, { Style = "Backdrop", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 24

local chimes = make("Frame", root, { Style = "Panel", Size = Vector2.new(880, 344), Axis = "Horizontal" })
chimes.Align, chimes.Spacing = "Center", 16

for index, note in NOTES do
	local chime = make("TextButton", chimes, {
		Text = note,
		TextSize = 32,
		Bold = true,
		TextColor3 = "#0d1222",
		Size = Vector2.new(0, 316 - 20 * index),
		SizeModeX = "Grow",
		CornerRadius = 16,
		BackgroundColor3 = Color3.fromHSV((index - 1) / 9, 0.5, 1),
	})

	chime.Pressed:Connect(function(): ()
		Sound.Play("assets/chime.ogg", { Pitch = 2 ^ (SEMITONES[index] / 12) })
		chime.Scale = 0.9
		Tween.TweenProperty(chime, "Scale", 1, 0.6):SetTrans("Elastic"):SetEase("Out")
	end)
end

local mixer = make("Frame", root, { Style = "Panel", Size = Vector2.new(880, 0), SizeModeY = "Fit", Spacing = 12 })

local function newSetting(caption: string, prefab: string, properties: { [string]: any }): Entity
	local row = make("Part", mixer, { Size = UDim2.new(1, 0, 0, 40), Axis = "Horizontal", Align = "Center" })
	make("TextLabel", row, { Text = caption, TextSize = 22, Size = Vector2.new(232, 28) })
	properties.Name = caption
	return make(prefab, row, properties)
end

for _, bus in { "Master", "Effects", "Music" } do
	local slider = newSetting(bus, "Slider", { Steps = 11, Value = 10, Size = Vector2.new(600, 28) })
	slider.Changed:Connect(function(): ()
		Sound.SetVolume(bus, slider.Value / 10)
	end)
end

local function startMusic(): PlayingSound
	return Sound.Play("assets/music.ogg", { Loop = true, Bus = "Music", FadeIn = 1 })
end

local music = startMusic()
newSetting("Play music", "Toggle", { On = true }).Changed:Connect(function(): ()
	if music.IsPlaying then
		music:Stop(0.5)
	else
		music = startMusic()
	end
end)

chimes:GetChildren()[1]:CaptureFocus()
