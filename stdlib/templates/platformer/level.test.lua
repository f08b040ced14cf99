-- Puts the hero at the middle of a tile of the map.
local function placeAt(x, y)
	local hero = test.find("Hero")
	hero.Position = Vector2.new(x + 0.5, y + 0.5) * 16
	test.step(3)
	return hero
end

local function jumpHeight(framesHeld)
	local hero = placeAt(3, 12)
	local floor, top = hero.Position.Y, math.huge

	test.keyDown("Space")
	for frame = 1, 60 do
		if frame == framesHeld then
			test.keyUp("Space")
		end
		test.step()
		top = math.min(top, hero.Position.Y)
	end
	return floor - top
end

test.case("a held jump clears three tiles, and a tap does not clear two", function()
	assert(jumpHeight(30) > 48, "too low")
	assert(jumpHeight(1) < 32, "too high")
end)

test.case("a jump counts just after leaving the floor", function()
	local hero = placeAt(30, 11)
	test.keyDown("D")
	repeat
		test.step()
	until not hero.IsOnFloor

	test.step(2)
	test.keyDown("Space")
	test.eq(hero:ActiveAnimation(), "jump")
end)

test.case("a jump counts just before landing", function()
	local hero = placeAt(3, 11.7)
	test.eq(hero.IsOnFloor, false)
	test.keyDown("Space")
	test.step(8)
	test.eq(hero:ActiveAnimation(), "jump")
end)

test.case("a ledge is jumped through, and landed on", function()
	local hero = placeAt(47, 10)
	test.keyDown("Space")
	test.step(60)
	test.near(hero.Position.Y, 8.5 * 16)
end)

test.case("a lift carries its rider", function()
	local hero = placeAt(32, 11)
	test.step(20)
	local boardedAt = hero.Position
	test.step(60)
	test.near(hero.Position - boardedAt, Vector2.new(40, 0), 1)
end)

test.case("spikes send the hero back to the start", function()
	local start = test.find("Hero").Position
	test.near(placeAt(21, 12).Position, start, 1)
end)

test.case("the flag ends the level, and Jump starts it afresh", function()
	placeAt(6, 11)
	placeAt(59, 6)
	test.eq(test.find("Status").Text, "Coins 1/10   You made it! Jump to play again.")

	test.key("PadSouth")
	test.eq(test.find("Status").Text, "Coins 0/10   Reach the flag.")
end)
