--!strict
-- The dialogue box, and who speaks in it.

local controls = require("../controls")
local dialogue = require("@std/dialogue")
local look = require("../screens/look")
local ui = require("@std/ui")

type Values = { [string]: any }

local function speaker(id: string, color: string, pitch: number): Speaker
	return {
		Name = `name.{id}`,
		Color = color,
		Portrait = `assets/portraits/{id}.png`,
		Voice = { Sound = "assets/sounds/blip.wav", Pitch = pitch },
	}
end

local SPEAKERS: { [string]: Speaker } = {
	hero = speaker("hero", "#8cc4ff", 1.25),
	elder = speaker("elder", "#d4b0ff", 0.95),
	smith = speaker("smith", "#ffa878", 0.55),
	trader = speaker("trader", "#ff9c9c", 1.1),
	child = speaker("child", "#ffe070", 1.7),
	witch = speaker("witch", "#b4e880", 0.8),
	toad = speaker("toad", "#b4e060", 0.35),
}

local talk = {}

local box = dialogue.new({ Parent = look.layer("Talk", 3), Speed = 48 })
talk.isOpen = box.IsOpen

local portrait = assert(box.Box:FindFirstChild("Portrait", true), "the box has a portrait")
ui.apply(portrait, { Size = Vector2.new(136, 136), ResampleMode = "Pixelated" })

local advanceInputs = box.Advance.Inputs
ui.watch(controls.bindings, function(bindings: controls.Bindings): ()
	box.Advance.Inputs = { bindings.talk.key, bindings.talk.pad, table.unpack(advanceInputs) }
end)

local function marked(key: string, motion: ("Wave" | "Shake")?): DialogueSpan
	return { Text = key, Color = look.GOLD, Motion = motion }
end

-- Any line may use these.
local function commonValues(): Values
	return {
		beat = { Pause = 0.4 },
		clapper = marked("word.clapper"),
		glowcaps = marked("word.glowcaps", "Wave"),
		earmuffs = marked("word.earmuffs"),
		dong = marked("word.dong", "Shake"),
		attack = controls.label("attack"),
		heal = controls.label("heal"),
	}
end

-- With no `who`, the line is narration.
function talk.say(who: string?, key: string, extra: Values?): ()
	local values = commonValues()
	if extra then
		for name, value in extra do
			values[name] = value
		end
	end

	box:say({ Speaker = who and SPEAKERS[who], Text = key, Values = values })
end

-- Returns the key of the answer.
function talk.ask(who: string, key: string, answers: { string }): string
	local choice = box:say({ Speaker = SPEAKERS[who], Text = key, Values = commonValues(), Choices = answers })

	return answers[assert(choice, "a line with choices gives one")]
end

function talk.announceGift(item: string): ()
	talk.say(nil, "got.item", { item = marked(`item.{item}`, "Wave") })
end

return talk
