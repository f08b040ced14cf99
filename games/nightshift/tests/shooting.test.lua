local bot = require("./bot")
local events = require("../events")
local rig = require("./rig")

local me = Players.LocalPlayer
local V = Vector3.new
local EYES, AHEAD = V(0, 1.57, 2), V(0, -0.06, -1).Unit

local function fireAt(point)
	bot.lookAt(point)
	test.step()
	bot.lookAt(point)
	test.key("MouseLeft")
	test.step(20)
end

for _, isOverShoulder in { false, true } do
	test.case(
		`shots land under the crosshair {if isOverShoulder then "over the shoulder" else "in first person"}`,
		function()
			rig.enterQuietly()
			require("../client/settings").isOverShoulder:set(isOverShoulder)
			local foe = rig.foe("shambler", 2, -6)

			fireAt(foe.Position)
			test.eq(foe.Health, 70 - 26)

			fireAt(bot.headOf(foe))
			test.eq({ foe.Health, me.attr.headshots, me.attr.money }, { 0, 1, 200 + 50 + 25 })
			test.eq(test.find("Ammunition").Text, "10 / 12")
		end
	)
end

test.case("a corpse shields nobody and soon goes, and a container stops a shot", function()
	rig.enterQuietly()
	local front, back = rig.foe("runner", 0, -3), rig.foe("shambler", 0, -5)
	local hidden = rig.foe("shambler", 10, -10)
	fireAt(bot.headOf(front))
	fireAt(back.Position - V(0, 0.7, 0))
	fireAt(hidden.Position)
	test.eq({ front.Health, back.Health, hidden.Health }, { 0, 44, 70 })

	test.step(150)
	test.eq(front:IsAlive(), false)
end)

test.case("a held trigger empties the rifle and reloads it, and the server counts every round", function()
	rig.enterQuietly()
	rig.give(me, { rifle = 1 })
	local foe = rig.foe("brute", 0, -4, 0, 10)

	test.keyDown("MouseLeft")
	for _ = 1, 240 do
		bot.lookAt(foe.Position)
		test.step()
	end
	test.eq({ foe.Health, test.find("Ammunition").Text }, { 6500 - 30 * 28, "Reloading" })

	test.step(70)
	assert(foe.Health < 6500 - 30 * 28, "it did not fire again")
end)

test.case("the server refuses a far origin, a weapon that is not owned, and a flood of shots", function()
	rig.enterQuietly()
	local foe = rig.foe("brute", 0, -4)

	events.Shoot:FireServer("pistol", V(0, 1.5, -2), AHEAD)
	events.Shoot:FireServer("rifle", EYES, AHEAD)
	events.Shoot:FireServer("money", EYES, AHEAD)
	events.Shoot:FireServer("pistol", EYES, AHEAD * 50)
	events.Shoot:FireServer("pistol", EYES, Vector3.zero)
	test.step(30)
	test.eq(foe.Health, 650)

	-- Half a second of catching up is worth two more shots.
	for _ = 1, 12 do
		events.Shoot:FireServer("pistol", EYES, AHEAD)
	end
	test.step(3)
	test.eq(foe.Health, 650 - 3 * 26)
end)

test.case("the server refuses an origin on the far side of a wall", function()
	rig.enterQuietly()
	rig.place(me, 15.2, 6)
	local foe = rig.foe("shambler", 20, 6)

	events.Shoot:FireServer("pistol", V(16.6, 1.2, 6), Vector3.xAxis)
	test.step(3)
	test.eq(foe.Health, 70)
end)

test.case("a grenade bounces off a wall, and kills those near it but not those behind cover", function()
	rig.enterQuietly()
	rig.place(me, 10, 4)
	local near, sheltered = rig.foe("shambler", 13, 2), rig.foe("shambler", 17, 3)

	bot.lookAt(V(16, 1, 3))
	test.key("G")
	test.step(60)
	local grenade = World:FindFirstChild("Grenade")
	assert(grenade.Velocity.X < 0, "it did not bounce")

	test.step(60)
	test.eq({ near.Health, sheltered.Health, me.Character.Health, me.attr.grenades }, { 0, 70, 100, 1 })
end)
