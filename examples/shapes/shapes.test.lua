test.case("after a second the hand points right", function()
	test.step(59)
	test.near(test.find("Hand").Points[2], Vector2.new(214, 130))
end)
