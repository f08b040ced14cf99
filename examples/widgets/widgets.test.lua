test.case("one gem dropped on another swaps their colours", function()
	local first, second = test.find("Gem1"), test.find("Gem2")
	local color = first.BackgroundColor3

	Focus.Current = first
	for _, button in { "PadSouth", "PadRight", "PadSouth" } do
		test.key(button)
	end
	test.eq(second.BackgroundColor3, color)
end)
