test.case("the hero stands on the ground, and runs 50 pixels in half a second", function()
	local hero = test.find("Hero")
	test.step(10)
	test.near(hero.Position, Vector2.new(64, 14 * 16 - 8))

	test.keyDown("A")
	test.step(29)
	test.near(hero.Position.X, 64 - 50)
	test.eq({ hero.FlipX, hero:ActiveAnimation() }, { true, "run" })
end)

test.case("a jump goes up through a plank, and lands on it", function()
	local hero = test.find("Hero")
	hero.Position = Vector2.new(120, 216)
	test.step(5)
	test.key("Space")
	test.step(60)
	test.near(hero.Position.Y, 11 * 16 - 8)
end)

test.case("a coin that is touched is collected", function()
	local coins = Tags.Find("Coin")
	test.find("Hero").Position = coins[1].Position
	test.step(3)

	test.eq(#Tags.Find("Coin"), #coins - 1)
	assert(test.find("Sparkle").ParticleCount > 0, "nothing sparkled")
end)

test.case("the bridge hangs above the water, and the hero crosses it", function()
	local hero = test.find("Hero")
	hero.Position = Vector2.new(228, 216)
	test.step(60)
	test.keyDown("D")

	for _ = 1, 80 do
		test.step()
		assert(hero.Position.Y < test.find("Water").Position.Y - 10, "the hero fell in")
	end
	assert(hero.Position.X > 340, "the hero is stuck")
end)
