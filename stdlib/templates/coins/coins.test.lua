test.case("the button collects a coin", function()
	test.click(test.find("Collect"))
	test.step() -- the server answers on its next tick
	test.eq(test.find("Score").Text, "1")
end)
