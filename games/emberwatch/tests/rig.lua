-- Sets scenes up on the server, for test cases.

local bot = require("./bot")

local rig = {}

-- Starts a fight in which no packs come, so that a case can place its own foes.
function rig.quietFight()
	test.server([[
		require("../server/waves").update = function() return false end
		local status = require("../server/arena").status
		status.phase, status.hour = "fight", 1
	]])
	test.step(2)
end

function rig.place(slot, x, y)
	test.server(
		[[
		local slot, x, y = ...
		World2D:FindFirstChild(`Hero{slot}`, true).Position = Vector2.new(x, y)
	]],
		slot,
		x,
		y
	)
	test.step(2)
end

function rig.spawn(kind, x, y)
	test.server(
		[[
		local kind, x, y = ...
		require("../server/foes").spawn(require("../server/bestiary")[kind], Vector2.new(x, y))
	]],
		kind,
		x,
		y
	)
	test.step()
end

-- A foe with 100 health that does nothing, but travel at its velocity.
function rig.dummy(x, y, velocity)
	test.server(
		[[
		local x, y, velocity = ...
		local kind = { image = "assets/gloom.aseprite", health = 100, radius = 6, embers = 0, isHeavy = true }
		kind.behave = function() end
		require("../server/foes").spawn(kind, Vector2.new(x, y)).Velocity = velocity
	]],
		x,
		y,
		velocity or Vector2.zero
	)
	test.step(2)
end

function rig.fell(slot)
	test.server(
		[[
		local heroes = require("../server/heroes")
		local hero = heroes.all[...]
		hero.sprite.attr.hearts, hero.safeUntil = 1, 0
		heroes.hurt(hero, hero.sprite.Position)
	]],
		slot
	)
	test.step(2)
end

function rig.foeHealth()
	return Tags.Find("Foe")[1].attr.health
end

function rig.waitFor(isDone)
	for _ = 1, 60 * 30 do
		if isDone() then
			return
		end
		test.step()
	end
	error("the moment never came")
end

function rig.waitForPhase(phase)
	rig.waitFor(function()
		return bot.status().phase == phase
	end)
end

return rig
