--!strict
-- Typing one line out on a label, with its voice, pauses and events.

local compose = require("./line")
local types = require("../types")

-- The delay for each punctuation mark, in characters' time, where a space or the like follows it.
-- stylua: ignore
local BEATS = { [","] = 5, [";"] = 6, [":"] = 6, ["."] = 10, ["!"] = 10, ["?"] = 10, ["…"] = 12 }
local WIDE_BEATS = { ["、"] = 5, ["，"] = 5, ["。"] = 10, ["！"] = 10, ["？"] = 10 }
local SECONDS_BETWEEN_BLIPS = 0.06
local TOLERANCE = 1e-6

export type Reveal = {
	isDone: boolean,
	step: (dt: number, charactersASecond: number) -> (),
	finish: () -> (),
	retranslate: () -> (),
}

return function(label: Entity, said: types.DialogueLine, voice: types.Voice?, isLiteral: boolean?): Reveal
	local line, characters = nil :: any, {}
	local shown, owed, sinceBlip, passed = 0, 0, math.huge, {}
	local self = { isDone = false }

	-- Triggers the pauses and events reached so far.
	-- Each triggers once, even if a change of language moves it. What follows a pause waits for it to end.
	local function passMarks(isHurried: boolean?): ()
		for _, mark in line.marks do
			if mark.at <= shown and not passed[mark.key] then
				if owed < -TOLERANCE and not isHurried then
					return
				end
				passed[mark.key] = true

				if type(mark.value) == "function" then
					task.spawn(mark.value)
				else
					owed -= mark.value.Pause
				end
			end
		end
	end

	local function show(): ()
		local lastMark = line.marks[#line.marks]
		self.isDone = shown == line.length and owed >= -TOLERANCE and (not lastMark or passed[lastMark.key] == true)

		if label:IsAlive() then
			label.VisibleCharacters = if shown == line.length then -1 else shown
		end
	end

	local function blip(): ()
		if voice and sinceBlip >= SECONDS_BETWEEN_BLIPS then
			-- The pitch depends on the character, so that a line always sounds the same.
			local pitch = (voice.Pitch or 1) * (0.94 + utf8.codepoint(characters[shown]) % 7 * 0.02)
			Sound.Play(voice.Sound, { Pitch = pitch, Volume = voice.Volume, Bus = "Voice" })
			sinceBlip = 0
		end
	end

	local function move(): ()
		local offsets = table.create(line.length, Vector2.zero)
		for index, motion in line.motions do
			offsets[index] = motion(game.RealTime, index) * label.TextSize
		end
		label:SetGlyphOffsets(offsets)
	end

	function self.retranslate(): ()
		local share = if line then (if line.length > 0 then shown / line.length else 1) else 0
		line, characters = compose(said.Text, said.Values or {}, isLiteral), {}
		shown = math.floor(share * line.length)

		for character in string.gmatch(line.text, utf8.charpattern) do
			table.insert(characters, character)
		end

		label.Text = line.text
		label:SetTextSpans(line.spans)
		label:SetGlyphOffsets(nil)
		show()
	end

	function self.step(dt: number, charactersASecond: number): ()
		owed, sinceBlip = owed + dt, sinceBlip + dt
		passMarks()

		while shown < line.length do
			local last = characters[shown]
			local beats = WIDE_BEATS[last] or string.find(characters[shown + 1], "^%s") and BEATS[last] or 1
			if owed < beats / charactersASecond - TOLERANCE then
				break
			end

			shown, owed = shown + 1, owed - beats / charactersASecond
			passMarks()
			if not string.find(characters[shown], "^[%s%p]") then
				blip()
			end
		end

		show()
		if next(line.motions) and label:IsAlive() then
			move()
		end
	end

	-- Reveals the whole line. Its remaining events all fire, since the story may depend on them.
	function self.finish(): ()
		shown = line.length
		passMarks(true)
		owed = 0
		show()
	end

	self.retranslate()
	return self
end
