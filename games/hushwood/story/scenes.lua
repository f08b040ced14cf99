--!strict
-- What happens when the hero talks to someone or uses something. Each scene waits until it is over.

local animation = require("@std/animation")
local audio = require("../audio")
local bag = require("../rules/bag")
local effects = require("../world/effects")
local fixtures = require("../world/fixtures")
local foes = require("../world/foes")
local hero = require("../world/hero")
local items = require("../rules/items")
local lighting = require("../world/lighting")
local progress = require("../rules/progress")
local quest = require("../rules/quest")
local remedies = require("../rules/remedies")
local shop = require("../screens/shop")
local stage = require("../world/stage")
local talk = require("./talk")

type Fixture = fixtures.Fixture
type Outcome = "ending"?

local PEALS, PEAL_SECONDS = 3, 1.2

local say, ask = talk.say, talk.ask
local scenes = {}

local function give(item: string): ()
	bag.add(item, 1)
	audio.play("fanfare")
	effects.showOff(items[item].cell, hero.position)
	talk.announceGift(item)
end

local function spend(fixture: Fixture): ()
	progress.mark(fixture.id)
	fixtures.spend(fixture)
end

local function elder(): ()
	if not progress.has("metElder") then
		say("elder", "elder.stolen")
		if ask("elder", "elder.plea", { "answer.go", "answer.who" }) == "answer.who" then
			say("elder", "elder.tracks")
		end
		say("elder", "elder.smith")
		progress.mark("metElder")
	elseif bag.count("clapper") > 0 then
		say("elder", "elder.ring")
	else
		say("elder", "elder.rest")
		remedies.heal(remedies.fullHealth())
		audio.play("heal")
	end
end

local function smith(): ()
	if not progress.has("metElder") then
		say("smith", "smith.busy")
	elseif bag.count("sword") == 0 then
		say("smith", "smith.gift")
		give("sword")
		say("smith", "smith.lesson")
		say("smith", "smith.witch")
	else
		say("smith", "smith.again")
	end
end

local function trader(): ()
	local answer = ask("trader", "trader.hello", { "answer.shop", "answer.gossip", "answer.bye" })

	if answer == "answer.shop" then
		shop()
	elseif answer == "answer.gossip" then
		say("trader", "trader.gossip")
	end
end

local function child(): ()
	say("child", "child.saw")

	if not progress.has("fedByChild") then
		say("child", "child.gift")
		progress.mark("fedByChild")
		give("bread")
	end
end

local function witch(): ()
	if not progress.has("metWitch") then
		say("witch", "witch.hello")
		if ask("witch", "witch.task", { "answer.pick", "answer.where" }) == "answer.where" then
			say("witch", "witch.where")
		end
		progress.mark("metWitch")
	elseif bag.count("lantern") > 0 then
		say("witch", "witch.again")
	elseif bag.count("glowcap") < quest.GLOWCAPS then
		say("witch", "witch.where")
	end

	if bag.count("glowcap") == quest.GLOWCAPS then
		say("witch", "witch.brew")
		bag.add("glowcap", -quest.GLOWCAPS)
		give("lantern")
		say("witch", "witch.again")
	end
end

local function challenge(king: Fixture): ()
	say("toad", "king.who")

	if ask("toad", "king.mine", { "answer.fight", "answer.later" }) == "answer.fight" then
		say("toad", "king.fight")
		fixtures.spend(king)
		foes.startDuel(king.position)
	end
end

function scenes.makePeace(): ()
	local answers = { "answer.softly", "answer.tough" }
	if bag.count("earmuffs") > 0 then
		table.insert(answers, 1, "answer.earmuffs")
	end

	say("toad", "king.beaten")
	local answer = ask("toad", "king.why", answers)

	if answer == "answer.earmuffs" then
		bag.add("earmuffs", -1)
		progress.mark("gaveEarmuffs")
		say("toad", "king.earmuffs")
	elseif answer == "answer.softly" then
		progress.mark("promisedQuiet")
		say("toad", "king.softly")
	else
		say("toad", "king.tough")
	end
	give("clapper")
end

local function ring(bell: Entity): ()
	local peal = animation.sequence({
		animation.call(function(): ()
			audio.play("bell")
			stage.shake(2)
		end),
		animation.track(bell, "Rotation", {
			{ 0, 0 },
			{ PEAL_SECONDS / 4, 28, "Sine", "Out" },
			{ PEAL_SECONDS * 3 / 4, -28, "Sine" },
			{ PEAL_SECONDS, 0, "Sine", "In" },
		}),
	})

	audio.playMusic(nil)
	lighting.dawn(PEALS * PEAL_SECONDS)
	animation.play(peal, { Loops = PEALS }):wait()
	audio.playMusic("village")
end

local PEOPLE: { [string]: () -> () } = { elder = elder, smith = smith, trader = trader, child = child, witch = witch }
local USES: { [string]: (fixture: Fixture) -> ...Outcome } = {}

function USES.person(person: Fixture): ()
	if progress.has("bellRung") and person.id ~= "trader" then
		say(person.id, `{person.id}.morning`)
	else
		PEOPLE[person.id]()
	end
end

function USES.sign(sign: Fixture): ()
	say(nil, `sign.{sign.id}`)
end

function USES.glowcap(glowcap: Fixture): ()
	spend(glowcap)
	give("glowcap")
end

function USES.chest(chest: Fixture): ()
	spend(chest)

	if chest.spec.item then
		give(chest.spec.item)
	elseif chest.spec.coins then
		progress.earn(chest.spec.coins)
		audio.play("coin")
		say(nil, "got.coins", { count = chest.spec.coins })
	end
end

function USES.gate(gate: Fixture): ()
	if bag.count("key") == 0 then
		say("hero", "hero.locked")
		return
	end

	bag.add("key", -1)
	spend(gate)
	audio.play("thud")
	effects.puff(gate.position)
end

function USES.king(king: Fixture): ()
	if not progress.has("kingBeaten") then
		challenge(king)
	elseif quest.goal() == "king" then
		scenes.makePeace()
	else
		say("toad", "king.after")
	end
end

function USES.bell(bell: Fixture): Outcome
	if progress.has("bellRung") then
		ring(bell.sprite)
	elseif bag.count("clapper") == 0 then
		say("hero", "hero.silent")
	else
		say("hero", "hero.ring")
		ring(bell.sprite)
		bag.add("clapper", -1)
		progress.mark("bellRung")
		say("elder", "elder.dawn")

		return "ending"
	end

	return nil
end

function scenes.play(fixture: Fixture): Outcome
	return USES[fixture.spec.kind](fixture) :: Outcome
end

function scenes.opening(): ()
	say("hero", "hero.opening")
end

function scenes.turnBack(missingItem: string): ()
	say("hero", `hero.needs.{missingItem}`)
end

function scenes.wake(): ()
	say("elder", "elder.fainted")
end

return scenes
