local build = require("./build")

local TABLE = [[
key,en,pt,pt-BR
play,Play,Jogar,
bus,Bus,Autocarro,Ônibus
gift,{who} gave you {count} gems,{who} deu-te {count} gemas,
Quit,Quit,Sair,
]]

test.case("a key falls back from the region to the language to itself, live", function()
	test.write("locales.csv", TABLE)
	local play, bus = build.new("TextLabel", nil, { Text = "play" }), build.new("TextLabel", nil, { Text = "bus" })
	local heard, width = build.diary(Locale, { "Changed" }), bus.AbsoluteSize.X
	test.eq({ Locale.Get(), Locale.List(), play.DisplayText }, { "en", { "en", "pt", "pt-BR" }, "Play" })

	Locale.Set("pt_br")
	test.eq({ play.DisplayText, bus.DisplayText, heard }, { "Jogar", "Ônibus", { "Changed pt-BR" } })
	assert(bus.AbsoluteSize.X > width, "the label did not grow")

	Locale.Set("pt-BR")
	Locale.Set("de")
	test.eq({ play.DisplayText, #heard }, { "play", 2 })
	test.fails(function()
		Locale.Set("Deutsch!")
	end, "is not a language tag")
end)

test.case("Chinese falls back on the script that its region writes", function()
	test.write("locales.csv", "key,zh-Hans,zh-Hant\nplay,simple,traditional")

	for tag, expected in { ["zh-TW"] = "traditional", ["zh-CN"] = "simple", zh = "simple" } do
		Locale.Set(tag)
		test.eq(Locale.Translate("play"), expected)
	end
end)

test.case("placeholders and options are translated, and typed text never is", function()
	test.write("locales.csv", TABLE)
	Locale.Set("pt")
	local box = build.new("TextBox", nil, { PlaceholderText = "bus" })
	local dropdown = build.new("Dropdown", nil, { Options = { "play" }, SelectedIndex = 1 })
	test.eq({ box.DisplayText, dropdown.DisplayText }, { "Autocarro", "Jogar" })

	box:CaptureFocus()
	test.type("play")
	test.eq(box.DisplayText, "play")
end)

test.case("values are filled in as plain text, and their spans count characters", function()
	test.write("locales.csv", TABLE)
	test.eq(Locale.Translate("gift", { who = "{count} %1", count = 3 }), "{count} %1 gave you 3 gems")
	test.eq(Locale.Translate("gift"), "{who} gave you {count} gems")
	test.eq(test.server('return Locale.Translate("play")'), "Play")

	local text, spans = Locale.TranslateSpans("gift", { who = "Zoë", count = 12 }, { count = Vector3.one })
	test.eq(text, "Zoë gave you 12 gems")
	test.eq(spans, { { len = 3 }, { len = 10 }, { len = 2, color = Vector3.one }, { len = 5 } })
end)

test.case("a saved table shows at once, and a broken one changes nothing", function()
	test.allowErrors()
	local label = build.new("TextLabel", nil, { Text = "play" })
	test.write("locales.csv", TABLE)
	test.write("locales.csv", "Key;EN\nplay;Start\n")
	test.eq(label.DisplayText, "Start")

	test.write("locales.csv", 'key,en\nplay,"Go\nbus,Bus\n')
	test.eq({ label.DisplayText, build.timesLogged("locales.csv:2: a quote") }, { "Start", 1 })
end)

test.case("the core menu sets the UI scale, the language and fullscreen", function()
	test.write("locales.csv", TABLE)
	local label = build.new("TextLabel", nil, { Text = "play" })

	build.press("Escape Tab Tab Enter Down Enter Tab Enter Down Enter Tab Enter Escape")
	test.eq({ Window.UIScale, label.DisplayText, Window.Fullscreen }, { 1.25, "Jogar", true })
end)
