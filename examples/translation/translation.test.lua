test.case("a change of language reaches keys and filled-in texts alike", function()
	test.key("PadSouth")
	test.eq(test.find("Purse").DisplayText, "Coins in Zoë’s purse: 13")

	test.click(test.find("de"))
	test.eq(test.find("Title").DisplayText, "Gasthaus zur Laterne")
	test.eq(test.find("Purse").DisplayText, "Münzen im Beutel von Zoë: 13")
end)
