-- tone.ogg lasts a quarter of a second, which is 15 steps.
local build = require("./build")

local TONE = "assets/tone.ogg"

test.case("a sound lasts as long as its file, over its pitch, unless it loops", function()
	local sounds = { Sound.Play(TONE, { Pitch = 3 }), Sound.Play(TONE), Sound.Play(TONE, { Loop = true }) }
	local function playing()
		return { sounds[1].IsPlaying, sounds[2].IsPlaying, sounds[3].IsPlaying }
	end

	test.step(14)
	test.eq(playing(), { false, true, true })
	test.step()
	test.eq(playing(), { false, false, true })
	sounds[3]:Stop()
	test.eq(playing(), { false, false, false })
end)

test.case("volumes read back", function()
	local sound = Sound.Play(TONE, { Volume = 0.5, Bus = "Music", At = Vector3.one })
	sound.Volume /= 2
	Sound.SetVolume("Music", 0.3)

	test.eq({ sound.Volume, Sound.GetVolume("music"), Sound.GetVolume("Master") }, { 0.25, 0.3, 1 })
end)

test.case("a missing or broken file warns once, and its sound ends", function()
	test.write("assets/noise.wav", "RIFF")
	for _ = 1, 2 do
		local missing, broken = Sound.Play("assets/Tone.ogg"), Sound.Play("assets/noise.wav", { Loop = true })
		test.step()
		test.eq({ missing.IsPlaying, broken.IsPlaying }, { false, false })
	end

	test.eq(build.timesLogged("the game has assets/tone.ogg"), 1)
	test.eq(build.timesLogged("assets/noise.wav is not a WAV, Ogg Vorbis or MP3 file"), 1)
end)

test.case("a wrong option names itself", function()
	for message, options in
		{
			["did you mean Volume?"] = { volume = 1 },
			["Volume takes a number from 0 to 10, got nan"] = { Volume = math.huge - math.huge },
			["Loop expects a boolean, got number"] = { Loop = 1 },
		}
	do
		test.fails(function()
			Sound.Play(TONE, options)
		end, message)
	end
	test.fails(function()
		test.server(`Sound.Play("{TONE}")`)
	end, "Sound.Play is only for client scripts")
end)

test.case("a reload stops a script's music, and a flood of effects does not", function()
	test.write("held.lua", "return {}")
	test.write("music.client.lua", `require("./held").music = Sound.Play("{TONE}", \{ Loop = true })`)
	local music, first = require("./held").music, Sound.Play(TONE)

	for _ = 1, 255 do
		Sound.Play(TONE)
	end
	test.eq({ music.IsPlaying, first.IsPlaying }, { true, false })

	test.write("music.client.lua", nil)
	test.eq(music.IsPlaying, false)
end)
