--!strict
-- Text that fits, is styled in runs, and agrees with a number.

local parts = require("../parts")
local ui = require("@std/ui")

local LONG_WORD = "Geschwindigkeitsbegrenzung"

local function lettering(): Entity
	local width = ui.state(4)
	local function size(): Vector
		return Vector2.new(120 + 24 * width:get(), 40)
	end

	local function scaled(text: string, more: Props?): Entity
		return ui.TextButton({ Text = text, TextSize = 22, TextScaled = true, Size = size, Padding = 6, more })
	end

	return parts.card("Lettering", {
		parts.sample("TextScaled, and with a MinTextSize of 16", {
			ui.Slider({ Steps = 11, Value = width, SizeModeX = "Grow", AccessibleName = "Width" }),
			scaled("Speed limit"),
			scaled(LONG_WORD),
			scaled(LONG_WORD, { MinTextSize = 16, TextOverflow = "Ellipsis" }),
		}),
		parts.sample("LetterSpacing of 8 and of −1", {
			ui.TextLabel({ Text = "GAME OVER", TextSize = 24, LetterSpacing = 8 }),
			ui.TextLabel({ Text = "GAME OVER", TextSize = 24, LetterSpacing = -1 }),
		}),
		parts.sample("TextShadowColor3, Offset and Transparency", {
			ui.TextLabel({
				Text = "Level up!",
				TextSize = 40,
				Bold = true,
				TextShadowColor3 = parts.RED,
				TextShadowOffset = Vector2.new(3, 3),
				TextShadowTransparency = 0.2,
			}),
		}),
		parts.sample("InheritText", {
			ui.Row({
				Spacing = 12,
				TextSize = 22,
				Italic = true,
				TextColor3 = parts.GOLD,
				ui.TextLabel({ Text = "Inherits", InheritText = true }),
				ui.TextLabel({ Text = "Adds bold", InheritText = true, Bold = true }),
				ui.TextLabel({ Text = "Does not" }),
			}),
		}),
	})
end

-- Each run is its text, and then the fields of its span.
local function runs(pieces: { { [any]: any } }, more: Props?): Entity
	local text, spans = "", {}
	for index, piece in pieces do
		local span = table.clone(piece)
		span[1], span.len = nil, utf8.len(piece[1])
		text, spans[index] = text .. piece[1], span
	end

	local label =
		ui.TextLabel({ Text = text, TextSpans = spans, TextSize = 18, TextWrapped = true, SizeModeX = "Grow" })
	return ui.apply(label, more or {})
end

local function spans(): Entity
	local followed = ui.state("No link has been followed.")
	local glyphs: { { [any]: any } } = {}
	for _, name in { "W", "Space", "Escape", "Up", "MouseLeft", "PadSouth", "PadNorth", "PadR1", "PadLeft", "PadStart" } do
		table.insert(glyphs, { name, image = Input.Glyph(name) })
		table.insert(glyphs, { " " })
	end

	return parts.card("Spans", {
		parts.sample("bold, italic, underline, size, color", {
			runs({
				{ "The " },
				{ "keeper", bold = true },
				{ " wrote " },
				{ "do not", italic = true },
				{ " open the " },
				{ "cellar", underline = true },
				{ ", in " },
				{ "large", size = 30 },
				{ " " },
				{ "red", color = parts.RED },
				{ " letters, and drew a " },
				{ "star", image = "assets/star.png" },
				{ "." },
			}),
		}),
		parts.sample("link", {
			runs({
				{ "The map", link = "map", color = parts.GOLD, underline = true },
				{ " is folded inside " },
				{ "the diary", link = "diary", color = parts.GOLD, underline = true },
				{ "." },
			}, {
				Name = "Links",
				LinkActivated = function(link: string): ()
					followed:set(`You followed "{link}".`)
				end,
			}),
			ui.TextLabel({ Name = "Followed", Text = followed }),
		}),
		parts.sample("image, from Input.Glyph", { runs(glyphs, { TextSize = 24 }) }),
	})
end

local function languages(): Entity
	local tags = Locale.List()
	local language, count = ui.state(table.find(tags, Locale.Get()) or 1), ui.state(2)
	local gems = ui.TextLabel({ Name = "Gems", TextSize = 24 })
	local finder = ui.TextLabel({})
	local prompt = ui.TextLabel({ TextSize = 18, TextWrapped = true, SizeModeX = "Grow" })

	local card = parts.card("Languages", {
		ui.Dropdown({ Name = "Language", Options = tags, SelectedIndex = language, SizeModeX = "Grow" }),
		parts.sample("plural", {
			ui.Slider({ Name = "Count", Steps = 26, Value = count, SizeModeX = "Grow", AccessibleName = "Gems" }),
			gems,
		}),
		parts.sample("select", { finder }),
		parts.sample("Locale.TranslateSpans", { prompt }),
	})

	ui.watch(function(): { any }
		return { tags[language:get()], count:get() }
	end, function(chosen: { any }): ()
		Locale.Set(chosen[1])
		gems.Text = Locale.Translate("gems", { count = chosen[2] })
		finder.Text = Locale.Translate("finder", { who = "queen" })
		prompt.Text, prompt.TextSpans = Locale.TranslateSpans(
			"prompt",
			{ key = "E", button = "A", thing = Locale.Translate("chest") },
			{
				key = { image = Input.Glyph("E") },
				button = { image = Input.Glyph("PadSouth") },
				thing = { bold = true },
			}
		)
	end, card)
	return card
end

return function(): Entity
	return parts.page({ lettering(), spans(), languages() })
end
