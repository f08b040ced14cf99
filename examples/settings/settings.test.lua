local function press(buttons)
	for _, button in string.split(buttons, " ") do
		test.key(`Pad{button}`)
	end
end

local function settings()
	return { test.find("Name").Text, test.find("Volume").Value, test.find("Subtitles").On, Styles.Theme }
end

test.case("a pad alone changes every setting, and restores them", function()
	press("Up South South Right South Start")
	press("Down Left Left Down South Down South Down South")
	press("Down South North")
	test.eq(settings(), { "qw", 6, false, "light" })
	test.eq(test.find("Jump").Text, "Space  or  Y")

	press("Down Left South East")
	test.eq(Styles.Theme, "light")
	press("South Right South")
	test.eq({ settings(), Focus.Current.Text }, { { "", 8, true, "dark" }, "Defaults" })
end)
