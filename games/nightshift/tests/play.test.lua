local bot = require("./bot")
local events = require("../events")
local rig = require("./rig")

local me = Players.LocalPlayer

test.case("a bot survives two waves, falls in the third, and starts again with its best wave kept", function()
	test.server("math.randomseed(1)")
	bot.skipRests()
	bot.enter()
	for wave = 1, 2 do
		bot.surviveWave(wave)
	end
	test.eq(me.attr.kills, 6 + 8)

	bot.giveUp()
	test.eq(Store.Get("bestWave"), 3)

	bot.press("Play again")
	test.eq({ bot.status().wave, #Tags.Find("Foe"), me.attr.money, me.Character.Health }, { 0, 0, 200, 100 })
	assert(test.find("Hud"), "there is no HUD")
end)

test.case("a gate bars the way until it is paid for, and foes then come through it", function()
	rig.enterQuietly()
	rig.place(me, 14, 0)
	bot.lookAt(Vector3.new(30, 1.5, 0))
	test.key("E")
	events.OpenGate:FireServer()
	test.keyDown("W")
	test.step(40)
	assert(me.Character.Position.X < 16, "the gate let a guard through")

	rig.give(me, { money = 520 })
	test.key("E")
	test.step(50)
	test.keyUp("W")
	test.eq(me.attr.money, 20)
	assert(me.Character.Position.X > 18, "the gate is still shut")
	assert(Tags.Find("Gate")[1]:FindFirstChild("Leaf", true).WorldPosition.X > 17, "it did not swing away")

	rig.foe("runner", 12, 8, 4.2)
	bot.waitUntil(function()
		return me.Character.Health < 100
	end)
	test.eq(me.Character.Health, 88)
end)

test.case("with the gates open there is a path from every drain to every kiosk", function()
	local lost = test.server([[
		for _, gate in Tags.Find("Gate") do
			gate:FindFirstChild("Bar").CanCollide = false
		end

		local lost = {}
		for _, drain in Tags.Find("Drain") do
			for _, kiosk in Tags.Find("Kiosk") do
				if not Navigation.FindPath(drain.WorldPosition, kiosk:TransformPoint(Vector3.zAxis * 2.5)) then
					table.insert(lost, drain.WorldPosition)
				end
			end
		end
		return lost
	]])
	test.eq(lost, {})
end)

test.case("a kiosk sells only its own stock, to a guard who is there and can pay", function()
	rig.enterQuietly()
	rig.give(me, { money = 2000 })
	events.Buy:FireServer("shotgun")
	test.step(2)

	rig.place(me, 0, -10.5)
	events.Buy:FireServer("rifle")
	test.key("PadL1")
	bot.press("Shotgun")
	bot.press("Shotgun")
	bot.press("Back")
	test.eq({ me.attr.money, me.attr.rifle, test.find("Ammunition").Text }, { 1500, 0, "6 / 6" })
	test.eq(me.Character:FindFirstChild("Gun").Mesh, "assets/shotgun.glb")

	rig.place(me, -35.5, 0)
	for _, item in { "vest", "vest", "rounds" } do
		events.Buy:FireServer(item)
	end
	test.step(2)
	test.eq({ me.attr.money, me.Character.MaxHealth, me.attr.rounds }, { 300, 200, 0 })
end)

test.case("a foe shows on the radar and blocks the way, and its corpse does neither", function()
	rig.enterQuietly()
	local foe = rig.foe("shambler", 0, 0)
	local blips = test.find("Blips")
	bot.lookAt(Vector3.new(9, 1.5, 2))
	test.step()
	test.near(blips:GetChildren()[1].Offset.Unit, -Vector2.xAxis, 0.01)

	bot.lookAt(bot.headOf(foe))
	test.keyDown("W")
	test.step(30)
	assert(me.Character.Position.Z > 0.6, "the guard walked through it")

	test.server([[require("../server/foes").wound(Tags.Find("Foe")[1], 70, Players.All()[1], false)]])
	test.step(30)
	assert(me.Character.Position.Z < -1, "the corpse is in the way")
	test.eq(#blips:GetChildren(), 0)
end)
