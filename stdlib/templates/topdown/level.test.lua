-- Puts the hero at the middle of a tile of the map.
local function placeAt(x, y)
	test.find("Hero").Position = Vector2.new(x + 0.5, y + 0.5) * 16
	test.step(2)
end

test.case("a slime finds its way round a wall, and bites", function()
	placeAt(11, 4)
	task.wait(7)
	assert(not string.find(test.find("Status").Text, "Health 3"), "the hero is unhurt")
end)

test.case("two blows beat a slime", function()
	local slimes = #Tags.Find("Slime")
	placeAt(16, 3)

	for _ = 1, 2 do
		test.key("Space")
		task.wait(0.8)
	end
	test.eq(#Tags.Find("Slime"), slimes - 1)
end)

test.case("the stairs end the level only once every gem is found", function()
	placeAt(25, 2)
	test.eq(test.find("Status").Text, "Health 3   Gems to find: 5")

	for _, gem in Tags.Find("Gem") do
		test.find("Hero").Position = gem.Position
		test.step()
	end
	placeAt(25, 2)
	test.eq(test.find("Status").Text, "You made it! Attack to play again.")

	test.key("PadSouth")
	test.eq(test.find("Status").Text, "Health 3   Gems to find: 5")
end)
