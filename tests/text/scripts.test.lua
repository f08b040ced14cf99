-- The world's writing systems, in the game's own fonts.
local ink = require("./ink")

local WHITE = Color3.new(1, 1, 1)
local RED, GREEN, BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)

local function width(text, properties)
	local label = ink.label(text, properties)
	local bounds = label.TextBounds
	label:Destroy()
	return bounds.X
end

-- The characters at these places, from 1, as they are drawn from left to right.
local function order(text, places)
	local label, lefts = ink.label(text), {}
	for _, place in places do
		label:SetTextSpans({ { len = place - 1 }, { len = 1, color = RED } })
		lefts[place] = ink.find(RED).Min.X
	end
	label:Destroy()

	table.sort(places, function(a, b)
		return lefts[a] < lefts[b]
	end)
	return places
end

test.case("Hebrew runs from the right, and digits inside it from the left", function()
	test.eq(order("a אבג b", { 1, 3, 4, 5, 7 }), { 1, 5, 4, 3, 7 })
	test.eq(order("אב 12", { 1, 2, 4, 5 }), { 4, 5, 2, 1 })
end)

test.case("in a right-to-left text box, the arrows move the way that they point", function()
	local box = Instance.new("TextBox", screen)
	box:CaptureFocus()
	test.type("אבג")
	test.key("Right")
	test.type("1")

	test.eq(box.Text, "אב1ג")
end)

test.case("Arabic letters join into one stroke, unless they are told not to", function()
	local function gapsIn(text)
		local label = ink.label(text)
		local box, gaps = ink.find(WHITE), 0

		for x = box.Min.X, box.Max.X - 1 do
			local brightest = 0
			for y = box.Min.Y, box.Max.Y - 1 do
				brightest = math.max(brightest, test.pixel(x, y).R)
			end
			gaps += if brightest < 0.5 then 1 else 0
		end
		label:Destroy()
		return gaps
	end

	test.eq(gapsIn("بسب"), 0)
	assert(gapsIn("ب\u{200C}س\u{200C}ب") > 2, "a non-joiner did not part them")
end)

test.case("Devanagari makes one conjunct of two consonants", function()
	local apart = width("क") + width("ष")
	assert(width("क्ष") < apart * 0.7, "they are side by side")
end)

test.case("Chinese falls back on the game's font, and breaks between characters but not before a full stop", function()
	local label = ink.label("一")
	local box = ink.find(WHITE)
	test.near(label.TextBounds.X, 40)
	assert(box.Width > 30 and box.Height < 6, "the numeral one is not a flat stroke")

	label.Text, label.TextWrapped, label.Size = "中文字。", true, UDim2.fromOffset(130, 200)
	test.eq({ label.LineCount, label.TextBounds.X }, { 2, 80 })
end)

test.case("an emoji has its own colours, whatever the text's, and a joined one is one glyph", function()
	ink.label("🟩", { TextColor3 = RED, TextStrokeWidth = 3, TextStrokeColor3 = RED })
	local middle = test.pixel(25, 24)

	assert(middle.G > 0.6 and middle.G > middle.R + 0.15 and middle.B < 0.4, `{middle} is not green`)
	test.eq(ink.find(RED), nil)
	test.eq(width("👩‍🚀"), width("😀"))
	test.eq(width("❤️"), width("😀"))
end)

test.case("a layered colour glyph is painted in its layers", function()
	ink.label("🎯", { Font = "fonts/layers.ttf", LineHeight = 1 })

	test.eq({ (ink.find(RED)), (ink.find(BLUE)) }, { Rect.new(0, 0, 32, 32), Rect.new(8, 8, 24, 24) })
	test.eq(ink.find(GREEN), nil)
end)

test.case("a variable font's bold is its own, and a font with none is thickened", function()
	assert(
		width("HHH", { Font = "fonts/variable.ttf", Bold = true }) > width("HHH", { Font = "fonts/variable.ttf" }),
		"bold is no wider"
	)

	local label = ink.label("口", { Font = "fonts/chinese.ttf" })
	local _, plain = ink.find(WHITE)
	label.Bold = true
	local _, bold = ink.find(WHITE)
	assert(bold > plain * 1.2, `{bold} pixels against {plain}`)
end)

test.case("a missing font warns once, and a save swaps or keeps one", function()
	local builtIn = width("Hi")
	test.eq(width("Hi", { Font = "fonts/Variable.ttf" }), builtIn)
	test.eq(width("Hi", { Font = "fonts/Variable.ttf" }), builtIn)

	local label = ink.label("一二", { Font = "fonts/chinese.ttf" })
	test.step()
	test.write("fonts/chinese.ttf", "not a font")
	test.eq(label.AbsoluteSize.X, 80)
	test.write("fonts/chinese.ttf", nil)
	assert(label.AbsoluteSize.X ~= 80, "the font is still in use")

	test.eq(#string.split(test.log(), "the game has fonts/variable.ttf"), 2)
	assert(string.find(test.log(), "fonts/chinese.ttf is not a TrueType or OpenType font", 1, true))
end)
