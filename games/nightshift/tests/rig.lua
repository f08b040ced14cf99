-- Sets a scene up on the server.

local bot = require("./bot")

local rig = {}

-- Starts a shift in which no wave brings a foe.
function rig.enterQuietly()
	test.server([[
		math.randomseed(1)
		require("../server/bestiary").roster = function()
			task.wait(1e6)
		end
	]])
	bot.enter()
end

function rig.place(player, x, z)
	test.server("local id, at = ... Players.Get(id).Character.Position = at", player.UserId, Vector3.new(x, 0.92, z))
	test.step(3)
end

function rig.give(player, attributes)
	test.server(
		"local id, given = ... for name, value in given do Players.Get(id).attr[name] = value end",
		player.UserId,
		attributes
	)
	test.step(2)
end

function rig.foe(kind, x, z, speed, toughness)
	test.server(
		[[local kind, feet, speed, toughness = ...
		require("../server/foes").spawn(kind, feet, toughness).WalkSpeed = speed]],
		kind,
		Vector3.new(x, 0, z),
		speed or 0,
		toughness or 1
	)
	test.step(3)

	local foes = Tags.Find("Foe")
	return foes[#foes]
end

function rig.join(link)
	local guest = test.join(link)
	test.step(if link then 120 else 5)
	guest:click("Play")
	test.step(if link then 40 else 5)
	return guest, Players.All()[#Players.All()]
end

return rig
