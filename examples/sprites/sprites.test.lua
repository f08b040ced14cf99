test.case("the hero walks through each cell of the sheet, and turns round", function()
	local hero, seen = test.find("Hero"), {}
	for _ = 1, 40 do
		test.step()
		seen[hero.Cell] = true
	end
	test.eq(seen, { [0] = true, true, true, true })

	test.key("PadSouth")
	test.eq(hero.FlipX, true)
end)
