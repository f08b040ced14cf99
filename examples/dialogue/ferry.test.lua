test.case("a swimmer is wished luck", function()
	for _, button in { "PadSouth", "PadDown", "PadSouth", "PadSouth" } do
		test.key(button)
	end
	test.eq(test.find("Body").Text, "Then… good luck!")
end)
