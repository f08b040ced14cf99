-- Plays by pad alone, for test cases.

local MOST_PRESSES = 8
local MOST_STEPS = 60 * 150

local me = Players.LocalPlayer
local bot = {}

function bot.status()
	return World:FindFirstChild("Status").attr
end

-- Every menu is a column, so the node lies either below the focus or above it.
function bot.focus(name)
	for _, direction in { "PadDown", "PadUp" } do
		for _ = 1, MOST_PRESSES do
			if Focus.Current and Focus.Current.Name == name then
				return
			end
			test.key(direction)
		end
	end
	error(`a pad cannot reach {name}`)
end

function bot.press(name)
	bot.focus(name)
	test.key("PadSouth")
	test.step(3)
end

local function wayTo(point)
	return (point - me.Character.Position) * Vector3.new(1, 0, 1)
end

-- The way to the nearest safe tile, or to a gem if there is time for both.
local function bestWay()
	local status, safe = bot.status(), nil
	for _, tile in Tags.Find("Tile") do
		if tile.attr.color == status.color and (not safe or wayTo(tile.Position).Magnitude < safe.Magnitude) then
			safe = wayTo(tile.Position)
		end
	end

	local range = (status.endsAt - game.ServerTime - 0.4) * me.Character.WalkSpeed
	for _, gem in Tags.Find("Gem") do
		local way = wayTo(gem.Position)
		if way.Magnitude + (safe - way).Magnitude < range then
			return way
		end
	end
	return safe
end

function bot.playUntil(isDone)
	for _ = 1, MOST_STEPS, 4 do
		if isDone() then
			test.stick(0, 0)
			return
		end

		local phase = bot.status().phase
		local isInPlay = (phase == "call" or phase == "drop") and not me.Character.attr.isOut
		local way = if isInPlay then bestWay() else Vector3.zero
		local push = if way.Magnitude > 0.4 then way.Unit else Vector3.zero
		test.stick(push.X, -push.Z)
		test.step(3)
	end
	error("the moment never came")
end

function bot.playUntilPhase(phase)
	bot.playUntil(function()
		return bot.status().phase == phase
	end)
end

function bot.waitForPhase(phase)
	for _ = 1, MOST_STEPS do
		if bot.status().phase == phase then
			return
		end
		test.step()
	end
	error(`the {phase} never came`)
end

function bot.startMatch()
	test.step(2)
	bot.press("Play")
	bot.press("Start")
end

-- From the title screen, through a whole match, and back.
function bot.playOnce()
	bot.startMatch()
	bot.playUntilPhase("podium")
	bot.press("Leave")
	assert(test.find("TitleScreen"), "the title screen did not come back")
end

return bot
