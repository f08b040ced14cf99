-- Cutting text short, and the effects that never change layout.
local ink = require("./ink")

local WHITE, RED = Color3.new(1, 1, 1), Color3.new(1, 0, 0)

local function natural(text)
	local label = ink.label(text)
	local bounds = label.TextBounds
	label:Destroy()
	return bounds
end

test.case("an ellipsis follows the longest start that fits", function()
	local expected = natural("HH").X + natural("…").X
	local label = ink.label("HHHHHHHH", { TextOverflow = "Ellipsis", Size = UDim2.fromOffset(expected + 10, 50) })

	test.near(label.TextBounds.X, expected)
	test.eq(label.DisplayText, "HHHHHHHH")
	assert(ink.find(WHITE).Max.X <= expected, "it is drawn past its measure")
end)

test.case("MaxLines and the node's height each end a paragraph", function()
	local label = ink.label("HH HH HH HH", { TextWrapped = true, Size = UDim2.fromOffset(110, 100), MaxLines = 3 })
	test.eq(label.LineCount, 3)

	label.TextOverflow = "Ellipsis"
	test.eq(label.LineCount, 2)
	test.near(label.TextBounds.X, natural("HH").X + natural("…").X)

	label.SizeModeY = "Fit"
	test.near(label.AbsoluteSize.Y, 3 * 48)
end)

test.case("Hidden cuts text at the node's edge", function()
	ink.label("■■■■", { TextOverflow = "Hidden", Size = UDim2.fromOffset(55, 50) })

	test.eq(ink.find(WHITE).Max.X, 55)
end)

test.case("spans, offsets and VisibleCharacters count code points", function()
	local label = ink.label("é一H")
	label:SetTextSpans({ { len = 2 }, { len = 9, color = "#ff0000" } })
	local letter = ink.find(RED)
	assert(letter.Min.X > natural("é一").X, "the span is on the wrong character")

	label:SetGlyphOffsets({ [3] = Vector2.new(7, 5) })
	test.eq(ink.find(RED).Min, letter.Min + Vector2.new(7, 5))

	label.VisibleCharacters = 2
	test.eq(ink.find(RED), nil)
	label.VisibleCharacters = 0
	test.eq(ink.find(WHITE), nil)

	test.step()
	label.VisibleCharacters = -1
	label:SetTextSpans(nil)
	test.step()
	test.eq({ Profiler.Frame().NodesLaidOut, label.TextSpans }, { 0, {} })
end)

test.case("an underline is as long as what is revealed, and a strikethrough is above it", function()
	local label = ink.label("i  ii", { Underline = true, VisibleCharacters = 3 })
	label:SetTextSpans({ { len = 1 }, { len = 9, color = RED } })
	local under = ink.find(RED)
	test.near(under.Max.X, natural("i  i").X - natural("i").X, 1)

	label.Underline, label.Strikethrough = false, true
	assert(ink.find(RED).Max.Y < under.Min.Y - 8, "it does not cross the letters")
end)

test.case("the server's spans replicate, and wrong ones say why", function()
	test.server([[
		local label = Instance.new("TextLabel", screen)
		label.Name = "Shout"
		label:SetTextSpans({ { len = 2, color = Color3.new(1, 0, 0) } })
	]])
	test.step()
	local label = test.find("Shout")
	test.eq(label.TextSpans, { { len = 2, color = RED } })

	for message, spans in
		{
			["and no colour"] = { { len = 1, colour = RED } },
			["whole number"] = { { len = -1 } },
			["a number at [1]"] = { 4 },
		}
	do
		test.fails(function()
			label:SetTextSpans(spans)
		end, message)
	end
end)
