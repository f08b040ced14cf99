test.case("easing in, Quad covers a quarter of the way in half the time", function()
	test.key("PadLeft")
	test.key("PadSouth")
	test.step(45)
	local share = test.find("Linear").Offset.X / 540
	test.near(share, 0.5, 0.03)
	test.near(test.find("Quad").Offset.X, 540 * share ^ 2)

	test.step(45)
	test.eq(test.find("Step").Offset.X, 540)
end)
