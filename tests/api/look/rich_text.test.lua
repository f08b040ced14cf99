local build = require("../build")

local V, RED = Vector2.new, Color3.new(1, 0, 0)

local function label(text, properties)
	local node = build.new("TextLabel", nil, { Text = text, TextSize = 20, LineHeight = 1.5 })
	for name, value in properties or {} do
		node[name] = value
	end
	return node
end

local function width(text, properties)
	return label(text, properties).TextBounds.X
end

test.case("TextScaled shrinks text until it fits, splits no word, and stops at MinTextSize", function()
	local word = "Geschwindigkeitsbegrenzung"
	local natural = width(word)
	local node = label(word, { Size = V(natural / 2, 100), TextScaled = true, TextWrapped = true })
	test.near(node.TextBounds, V(natural / 2, 15), 0.1)
	test.eq({ node.LineCount, node.TextSize }, { 1, 20 })

	node.Size = V(1000, 100)
	test.near(node.TextBounds.X, natural)
	node.Size = V(1000, 24)
	test.near(node.TextBounds.Y, 24)
	node.Size, node.TextWrapped, node.MinTextSize = V(10, 100), false, 15
	test.near(node.TextBounds.X, natural * 0.75)

	local box = build.new("TextBox", nil, { Text = word, Size = V(160, 40), Padding = 0, TextScaled = true })
	test.near(box.TextBounds.X, 155, 5)
	test.click(159, 20)
	test.eq(box.CursorPosition, #word + 1)
end)

test.case("LetterSpacing follows each character, and a shadow is the text again, behind", function()
	test.near(width("HHHHH", { LetterSpacing = 3 }), width("HHHHH") + 15)
	label("I", { TextSize = 200, TextShadowColor3 = RED, TextShadowOffset = V(100, 0) })
	test.eq({ test.pixel(26, 150), test.pixel(126, 150) }, { Color3.new(1, 1, 1), RED })
end)

test.case("a span is as wide as a label in its style, and a larger one makes only its line taller", function()
	local node = label("WWW\nx")
	for _, span in { { bold = true }, { italic = true }, { size = 40 } } do
		span.len = 3
		node:SetTextSpans({ span })
		test.near(
			node.AbsoluteSize.X,
			width("WWW", { Bold = span.bold, Italic = span.italic, TextSize = span.size }),
			1
		)
	end
	test.eq(node.TextBounds.Y, 60 + 30)
	test.fails(function()
		node:SetTextSpans({ { len = 1, size = 0 } })
	end, "size is from 1 to 512")
end)

test.case("an image is a line high, in place of its characters", function()
	local size = Assets.Size("assets/stripes.png")
	local node = label("picture")
	node:SetTextSpans({ { len = 7, image = "assets/stripes.png" } })
	test.near(node.TextBounds, V(30 * size.X / size.Y, 30), 0.1)

	build.at(nil, { 0, 100, node.TextBounds.X, 30 }, { Image = "assets/stripes.png" })
	for x = 2, node.TextBounds.X - 2, 7 do
		test.near(test.pixel(x, 15), test.pixel(x, 115))
	end
end)

test.case("Input.Glyph is an image of any input, and refuses what is none", function()
	test.eq(Assets.Size(Input.Glyph("PadSouth")), V(64, 64))
	assert(Assets.Size(Input.Glyph("Space")).X > Assets.Size(Input.Glyph("E")).X, "the space bar is no wider")
	test.fails(function()
		Input.Glyph("Spcae")
	end, "Spcae")
end)

test.case("links are followed by pointer, and chosen by a pad", function()
	local node = label("shop or map")
	node:SetTextSpans({ { len = 4, link = "shop" }, { len = 4 }, { len = 3, link = "map" } })
	local heard = build.diary(node, { "LinkActivated" })

	for _, x in { 10, width("shop o"), node.AbsoluteSize.X - 10 } do
		test.click(x, 15)
	end
	test.eq(heard, { "LinkActivated shop", "LinkActivated map" })

	table.clear(heard)
	node:ReleaseFocus()
	build.press("Tab PadSouth PadRight PadSouth PadRight PadLeft PadSouth")
	test.eq(heard, { "LinkActivated shop", "LinkActivated map", "LinkActivated shop" })

	node.VisibleCharacters = 0
	test.click(10, 15)
	test.eq(#heard, 3)

	node:SetTextSpans({})
	test.step()
	test.eq(Focus.Current, nil)
end)

test.case("InheritText takes what is not written from the nearest ancestor that has written it", function()
	local outer = build.part(nil, { TextSize = 30, TextColor3 = RED })
	local inner = build.part(outer, { TextSize = 40 })
	local heir = build.new("TextLabel", inner, { InheritText = true, Bold = true })
	local other = build.new("TextLabel", inner)
	test.eq({ heir.TextSize, heir.TextColor3, heir.Bold }, { 40, RED, true })

	inner.TextSize = 41
	test.eq(heir.TextSize, 41)
	heir.Parent = outer
	test.eq(heir.TextSize, 30)
	heir.InheritText = false
	test.eq({ heir.TextSize, heir.TextColor3 }, { other.TextSize, other.TextColor3 })
end)

test.case("a text chooses its plural by its language's rules, and selects by a value", function()
	test.write(
		"locales.csv",
		[[
key,en,ru,ar
gems,"{n, plural, =0 {none} one {# gem} other {# gems}}","{n, plural, one {one} few {few} many {many} other {other}}","{n, plural, zero {zero} one {one} two {two} few {few} many {many} other {other}}"
won,"{who, select, she {She won {prize}} other {They won}}",,
]]
	)
	local function each(language, numbers)
		Locale.Set(language)
		local texts = {}
		for index, n in numbers do
			texts[index] = Locale.Translate("gems", { n = n })
		end
		return table.concat(texts, ",")
	end

	test.eq(build.timesLogged("locales.csv"), 0)
	test.eq(each("en", { 0, 1, 2, 1.5 }), "none,1 gem,2 gems,1.5 gems")
	test.eq(each("ru", { 1, 3, 11, 21, 1.5 }), "one,few,many,one,other")
	test.eq(each("ar", { 0, 1, 2, 103, 11, 100 }), "zero,one,two,few,many,other")
	Locale.Set("en")
	test.eq(Locale.Translate("won", { who = "she", prize = "{who}" }), "She won {who}")
	test.eq(Locale.Translate("won", { who = "}" }), "They won")
end)

test.case("a text box's caret and selection are read and written, and ReadOnly keeps its text", function()
	local box = build.new("TextBox", nil, { Text = "héllo" })
	test.eq({ box.CursorPosition, box.SelectionStart }, { -1, -1 })

	test.key("Tab")
	test.key("Shift+Left")
	test.eq({ box.CursorPosition, box.SelectionStart }, { 6, 7 })

	box.SelectionStart, box.CursorPosition = 1, 4
	test.type("J")
	test.eq({ box.Text, box.CursorPosition, box.SelectionStart }, { "Jllo", 2, -1 })

	box.ReadOnly = true
	test.type("x")
	build.press("Backspace Ctrl+Z Ctrl+A Ctrl+X")
	test.eq({ box.Text, box.SelectionStart, box.CursorPosition }, { "Jllo", 1, 5 })
	test.key("Enter")
	test.eq(box.CursorPosition, -1)
end)
