test.case("adding an item, and unticking another, change the summary", function()
	test.click(test.find("TextBox"))
	test.type("Map")
	test.key("Enter")
	test.eq({ test.find("Summary").Text, test.find("TextBox").Text }, { "3 to buy", "" })

	test.click(test.find("Checkbox"))
	test.eq(test.find("Summary").Text, "4 to buy")
end)
