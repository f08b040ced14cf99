--!strict
-- `game.Sound`.

local native = require("../../runtime/native")
local scheduler = require("../../runtime/scheduler")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

type Options = { Volume: number, Pitch: number, Loop: boolean, Bus: string, FadeIn: number, At: unknown }
type Sound = { id: number, owner: scheduler.Owner, options: Options }

local DEFAULTS: Options = { Volume = 1, Pitch = 1, Loop = false, Bus = "Effects", FadeIn = 0, At = vector.zero }
local RANGES = { Volume = { 0, 10 }, Pitch = { 0.01, 16 }, FadeIn = { 0, 3600 }, Stop = { 0, 3600 } }

local sound = {}
local playing: { [number]: Sound } = {}

-- The private key under which a script's proxy keeps its sound.
local INNER = newproxy()

local function checkNumber(name: string, value: any): ()
	strict.check(value, "number", name)

	local low, high = RANGES[name][1], RANGES[name][2]
	local isInRange = value >= low and value <= high
	if not isInRange then
		native.raise(`{name} takes a number from {low} to {high}, got {value}`)
	end
end

local function readOptions(given: { [string]: unknown }): Options
	strict.check(given, "table", "the second argument of Sound.Play")
	local options: any = table.clone(DEFAULTS)

	for name, value in given do
		if options[name] == nil then
			strict.refuseMember("a sound's table of options", name, options)
		elseif RANGES[name] then
			checkNumber(name, value)
		elseif name ~= "At" or typeof(value) ~= "Entity" then
			strict.check(value, type(options[name]), name)
		end
		options[name] = value
	end
	return options
end

function sound.ended(id: number): ()
	local self = playing[id]
	if self then
		playing[id] = nil
		scheduler.own(self.owner, self, nil)
	end
end

local function stop(self: Sound, fade: number): ()
	native.sound.stop(self.id, fade)
	sound.ended(self.id)
end

local function disown(self: Sound, letsItFinish: boolean?): ()
	if self.options.Loop or not letsItFinish then
		stop(self, 0)
	end
end

local function stopFace(face: any, fade: number?): ()
	checkNumber("Stop", fade or 0)

	stop(strict.behind(face, INNER, "Stop"), fade or 0)
end

local function index(face: any, key: string): any
	local self = face[INNER]

	if key == "Volume" or key == "Pitch" then
		return self.options[key]
	elseif key == "IsPlaying" then
		return native.sound.isPlaying(self.id)
	elseif key == "Loudness" or key == "Pan" then
		local gain, pan = native.sound.hearing(self.id)
		return if key == "Pan" then pan else gain * self.options.Volume
	elseif key == "Stop" then
		return stopFace
	end
	local members = { Volume = true, Pitch = true, IsPlaying = true, Loudness = true, Pan = true, Stop = true }
	return strict.refuseMember("a sound", key, members)
end

local Face = table.freeze({
	__metatable = "locked",
	__index = index,
	__newindex = function(face: any, key: string, value: unknown): ()
		if key ~= "Volume" and key ~= "Pitch" then
			index(face, key)
			native.raise(`a sound's {key} is read only`)
		end
		checkNumber(key, value)

		local self = face[INNER]
		self.options[key] = value
		native.sound.adjust(self.id, self.options.Volume, self.options.Pitch)
	end,
	__tostring = function(): string
		return "Sound"
	end,
})

local members = services.drafts.Sound.members
services.drafts.Sound.forServer = { PlayAt = members.PlayAt }

function members.Play(path: string, given: { [string]: unknown }?): any
	strict.check(path, "string", "Sound.Play")
	local options = readOptions(given or {})
	local at = if given then given.At else nil
	local id = native.sound.play(path, options.Volume, options.Pitch, options.Loop, options.Bus, options.FadeIn, at)
	local self = { id = id, owner = native.owner(), options = options }

	playing[id] = self
	scheduler.own(self.owner, self, disown)
	return setmetatable({ [INNER] = self }, Face)
end

function members.SetVolume(bus: string, volume: number): ()
	strict.check(bus, "string", "the bus of Sound.SetVolume")
	checkNumber("Volume", volume)

	native.sound.setVolume(bus, volume)
end

return { endSound = sound.ended }
