-- Plays by pad, for test cases.

local MOST_STEPS = 60 * 600
local STEPS_A_THOUGHT = 6

local bot = {}

function bot.status()
	return World2D:FindFirstChild("Glade").attr
end

function bot.hero(slot)
	return World2D:FindFirstChild(`Hero{slot or 1}`, true)
end

function bot.press(name)
	for _ = 1, 6 do
		if Focus.Current and Focus.Current.Name == name then
			test.key("PadSouth")
			test.step(3)
			return
		end
		test.key("PadDown")
	end
	error(`a pad cannot reach {name}`)
end

local function nearest(tag, point)
	local best, least = nil, math.huge
	for _, sprite in Tags.Find(tag) do
		if (sprite.Position - point).Magnitude < least then
			best, least = sprite, (sprite.Position - point).Magnitude
		end
	end
	return best, least
end

-- Where the hero should be, and how near is near enough.
local function goalOf(hero)
	local status, fire = bot.status(), Tags.Find("Hearth")[1].Position
	if hero.attr.mayChoose then
		return nearest("Altar", hero.Position).Position, 10
	elseif status.phase ~= "fight" or (hero.attr.embers > 0 and status.fuel < 60) then
		return fire, 32
	end

	local foe, foeFromFire = nearest("Foe", fire)
	local ember, emberFromFire = nearest("Ember", fire)
	if ember and emberFromFire < 130 and (foeFromFire > 110 or status.fuel < 40) then
		return ember.Position, 8
	elseif foe and foeFromFire < 150 then
		return foe.Position, 26
	end
	return fire, 40
end

local function roundObstacles(from, push)
	for _, tag in { "Hearth", "Boulder" } do
		local obstacle, distance = nearest(tag, from)
		local toward = (obstacle.Position - from).Unit
		if distance < 24 and toward:Dot(push) > 0.5 then
			local aside = Vector2.new(-toward.Y, toward.X)
			return if aside:Dot(push) < 0 then -aside else aside
		end
	end
	return push
end

local function think(hero)
	local goal, nearEnough = goalOf(hero)
	local way = goal - hero.Position
	local push = if way.Magnitude > nearEnough then way.Unit else Vector2.zero

	local foe, distance = nearest("Foe", hero.Position)
	local isInDanger = foe and foe.attr.slam and distance < foe.attr.slam + 8
	if isInDanger then
		push = (hero.Position - foe.Position + Vector2.new(0.01, 0)).Unit
	else
		push = roundObstacles(hero.Position, push)
	end

	test.stick(push.X, -push.Y)
	if isInDanger then
		test.key("PadEast")
	elseif distance < 50 then
		test.keyDown("PadWest")
	else
		test.keyUp("PadWest")
	end
end

-- Plays every hero, each by the pad of its seat.
function bot.playUntil(isDone)
	for _ = 1, MOST_STEPS, STEPS_A_THOUGHT do
		local heroes = Tags.Find("Hero")
		if isDone() then
			return
		end

		for _, hero in heroes do
			if #heroes > 1 then
				test.pad(hero.attr.seat)
			end
			think(hero)
		end
		test.step(math.max(1, STEPS_A_THOUGHT - 2 * #heroes))
	end
	error("the moment never came")
end

function bot.letGo()
	test.stick(0, 0)
	test.keyUp("PadWest")
end

function bot.playUntilPhase(phase)
	bot.playUntil(function()
		return bot.status().phase == phase
	end)
	bot.letGo()
end

-- From the title screen to the camp, with that many pads.
function bot.enter(pads)
	test.pad(1)
	test.step(2)
	bot.press("Play")
	for id = 2, pads or 1 do
		test.pad(id)
		test.key("PadSouth")
	end
	test.step(3)
end

-- Makes the next hour that begins this one.
function bot.skipTo(hour)
	test.server('require("../server/arena").status.hour = ... - 1', hour)
end

function bot.playToEnding()
	bot.playUntil(function()
		return bot.status().isOver
	end)
	bot.letGo()
end

-- From the title screen, through a whole night, and back.
function bot.playOnce()
	bot.enter()
	bot.playToEnding()
	bot.press("Leave")
	assert(test.find("TitleScreen"), "the title screen did not come back")
end

return bot
