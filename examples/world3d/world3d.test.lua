test.case("the robot walks up to the player, and waves", function()
	local greeter = test.find("Greeter")
	test.step(30)
	test.eq(greeter:ActiveAnimation(), "Walk")

	test.eq(greeter.AnimationEnded:Wait(), "Wave")
end)
