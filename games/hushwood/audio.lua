--!strict
-- Sound effects by name, and one piece of music at a time.

-- The longer effects are compressed.
local IS_OGG: { [string]: boolean } = { bell = true, fanfare = true, heal = true }

local audio = {}
local songName: string?, song: PlayingSound? = nil, nil

function audio.play(name: string): ()
	Sound.Play(`assets/sounds/{name}.{if IS_OGG[name] then "ogg" else "wav"}`)
end

-- nil fades to silence.
function audio.playMusic(name: string?): ()
	if name == songName then
		return
	end
	if song then
		song:Stop(0.6)
	end

	songName = name
	song = if name then Sound.Play(`assets/music/{name}.ogg`, { Loop = true, Bus = "Music", FadeIn = 0.6 }) else nil
end

return audio
