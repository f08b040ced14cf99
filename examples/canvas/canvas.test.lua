test.case("a wider window adds design units at the sides", function()
	test.resize(1600, 720)
	test.step()

	test.eq(test.find("Canvas").AbsoluteSize, Vector2.new(800, 360))
	test.eq(test.find("Board").AbsolutePosition, Vector2.new(80, 0))
end)

test.case("the UI scale leaves the canvas as it was", function()
	test.key("PadRight")
	test.key("PadSouth")

	test.eq(Window.UIScale, 1.25)
	test.eq(test.find("Report").Text, "drawn at 200% in a window of 1280 × 720")
end)
