test.case("a pad strikes a chime and turns one bus down, and both files can be read", function()
	for _, button in { "PadSouth", "PadDown", "PadDown", "PadLeft" } do
		test.key(button)
	end

	test.near(Sound.GetVolume("Effects"), 0.9)
	test.eq({ Sound.GetVolume("Music"), test.log() }, { 1, "" })
end)
