test.case("the story is cut short, and the speech is typed out again without moving", function()
	local speech = test.find("Speech")
	local width = speech.AbsoluteSize.X
	test.eq(test.find("Story").LineCount, 6)

	test.step(90)
	test.eq(speech.VisibleCharacters, #speech.Text)

	test.key("PadSouth")
	assert(speech.VisibleCharacters < 5, "it did not start again")
	test.eq(speech.AbsoluteSize.X, width)
end)
