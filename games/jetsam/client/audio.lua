--!strict
-- Plays the game's sound effects by name.

local audio = {}

function audio.play(name: string): ()
	Sound.Play(`assets/{name}.ogg`)
end

-- A sound that is heard on every turn wears less if it is never quite the same.
function audio.playVaried(name: string): ()
	Sound.Play(`assets/{name}.ogg`, { Pitch = 0.9 + 0.2 * math.random() })
end

return audio
