--!strict
-- What the pages are made of.

local ui = require("@std/ui")

local parts = { BLUE = "#3d6fd9", GREEN = "#25804f", RED = "#c4453c", GOLD = "#b8792c" }

function parts.page(contents: Props): Entity
	return ui.Row({ SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 16, contents })
end

function parts.card(title: string, contents: Props): Entity
	return ui.Frame({
		Style = "Panel",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Padding = 20,
		Spacing = 12,
		ui.TextLabel({ Style = "Heading", Text = title }),
		contents,
	})
end

function parts.row(contents: Props): Entity
	return ui.apply(ui.Row({ SizeModeX = "Grow", Align = "Center", Spacing = 10 }), contents)
end

-- A caption, over what it names.
function parts.sample(caption: string, contents: Props): Entity
	return ui.Column({
		SizeModeX = "Grow",
		Spacing = 10,
		OuterMargin = Rect.new(0, 4, 0, 8),
		ui.TextLabel({ Style = "Caption", Text = caption }),
		contents,
	})
end

function parts.block(text: string, color: string, more: Props?): Entity
	local block = ui.Frame({
		Text = text,
		TextSize = 14,
		TextColor3 = "#ffffff",
		TextXAlignment = "Center",
		TextYAlignment = "Center",
		BackgroundColor3 = color,
		Size = Vector2.new(64, 32),
	})

	return ui.apply(block, more or {})
end

return parts
