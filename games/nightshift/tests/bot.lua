-- Plays as a person would, with a pad's buttons. It turns the camera itself, as an exact mouse.

local rules = require("../rules")

local me = Players.LocalPlayer

local bot = {}

function bot.status()
	return World:FindFirstChild("Yard").attr
end

function bot.press(name)
	for _ = 1, 9 do
		if Focus.Current and Focus.Current.Name == name then
			test.key("PadSouth")
			test.step(3)
			return
		end
		test.key("PadDown")
	end
	error(`a pad cannot reach {name}`)
end

function bot.enter()
	test.step(2)
	bot.press("Play")
end

function bot.headOf(foe)
	return foe.DrawnPosition + Vector3.yAxis * foe.Size.Y * 0.37
end

function bot.lookAt(point)
	local way = (point - World.Camera.Position).Unit
	World.Camera.Orientation = Vector3.new(math.deg(math.asin(way.Y)), math.deg(math.atan2(-way.X, -way.Z)), 0)
end

local function nearestFoeInSight()
	local nearest, least, eyes = nil, math.huge, World.Camera.Position
	for _, foe in Tags.Find("Foe") do
		local hit = Physics.Raycast(eyes, bot.headOf(foe) - eyes, Tags.Find("Guard"))
		if hit and hit.Entity == foe and hit.Distance < least then
			nearest, least = foe, hit.Distance
		end
	end
	return nearest, least
end

local function fight()
	local foe, distance = nearestFoeInSight()
	if foe then
		bot.lookAt(bot.headOf(foe))
	end
	test.stick(0, if distance < 3 then -1 else 0)
	if foe then
		test.key("PadR2")
	end
end

function bot.waitUntil(isDone, act)
	for _ = 1, 3000 do
		if isDone() then
			return
		end
		if act then
			act()
		end
		test.step(4)
	end
	error(`still in the {bot.status().phase} phase of wave {bot.status().wave}`)
end

function bot.surviveWave(wave)
	bot.waitUntil(function()
		assert(rules.isStanding(me), `the bot fell in wave {bot.status().wave}`)
		return bot.status().wave == wave and bot.status().phase == "rest"
	end, fight)
	test.stick(0, 0)
end

function bot.skipRests()
	test.server([[
		local rules = require("../rules")
		rules.FIRST_REST_SECONDS, rules.REST_SECONDS = 0.5, 0.5
	]])
end

-- Steps up to the next foe with almost no health, and waits for the end.
function bot.giveUp()
	bot.waitUntil(function()
		return Tags.Find("Foe")[1]
	end)
	test.server([[
		local guard = Players.All()[1].Character
		guard.Position, guard.Health = Tags.Find("Foe")[1].Position * Vector3.new(0.93, 1, 0.93), 1
		guard.attr.hurtAt = game.Time
	]])
	bot.waitUntil(function()
		return test.find("Ending")
	end)
end

-- From the title screen, through one wave and a defeat in the next, and back.
function bot.playOnce()
	bot.enter()
	bot.surviveWave(1)
	bot.giveUp()
	bot.press("Leave")
	assert(test.find("TitleScreen"), "the title screen did not come back")
end

return bot
