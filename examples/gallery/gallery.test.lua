test.case("Tab goes round every control that is not disabled", function()
	local first, visited = Focus.Current, 0
	repeat
		visited += 1
		test.key("Tab")
	until Focus.Current == first

	-- Three buttons, four switches, a slider, a dropdown, three text boxes and eight saves, twice.
	test.eq(visited, 40)
end)

test.case("the controls look as they did, at scales 1 and 1.5", function()
	test.snapshot("gallery")
	test.resize(1280, 720, 1.5)
	test.snapshot("gallery-1.5")
end)
