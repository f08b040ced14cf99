test.case("the number field resizes the plate", function()
	test.click(test.find("More"))
	test.eq(test.find("Plate").AbsoluteSize.X, 130)
end)
