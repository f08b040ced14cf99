local function walkTo(z, jumpsFrom)
	local hero = Players.LocalPlayer.Character
	test.keyDown("W")
	while hero.Position.Z > z and hero.Health > 0 do
		if jumpsFrom and hero.Position.Z < jumpsFrom then
			test.key("Space")
			jumpsFrom = nil
		end
		test.step()
	end
	test.keyUp("W")
	test.step(30)
end

local function awaitFerry(side)
	while side * math.cos(game.ServerTime * 0.8) < 0.97 do
		test.step()
	end
end

test.case("the course can be finished", function()
	walkTo(-5.5)
	for _, z in { -9, -12.5, -16, -19.5 } do
		walkTo(z, 0)
	end
	walkTo(-23)
	awaitFerry(1)
	walkTo(-25.5)
	awaitFerry(-1)
	walkTo(-40)
	test.eq(test.find("Hint").Text, "You made it!")
end)

test.case("the lava sends a player back to the start", function()
	walkTo(-40)
	test.step(120)
	test.near(Players.LocalPlayer.Character.Position, Vector3.new(0, 0.92, 0))
end)
