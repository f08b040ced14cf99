--!strict
-- Pieces of UI that several screens use.

local look = require("./look")
local ui = require("@std/ui")

local parts = { GEM_CELL = 5 }

function parts.Card(width: number, properties: Props): Entity
	return ui.Frame({ Style = "Card", Size = Vector2.new(width, 0), SizeModeY = "Fit", Axis = "Vertical", properties })
end

function parts.Button(name: string, activated: () -> (), properties: Props?): Entity
	return ui.TextButton({
		Name = name,
		Text = `button.{string.lower(name)}`,
		SizeModeX = "Grow",
		Activated = activated,
		properties,
	})
end

function parts.Line(properties: Props): Entity
	return ui.Row({ SizeModeX = "Grow", Align = "Center", Spacing = 10, properties })
end

function parts.Symbol(size: number, properties: Props): Entity
	return ui.ImageLabel({ Image = "assets/symbols.png", Size = Vector2.one * size, properties })
end

function parts.PlayerName(name: Bindable<string>, properties: Props?): Entity
	return ui.TextLabel({
		Style = "Body",
		Text = name,
		NoTranslate = true,
		SizeModeX = "Grow",
		MaxLines = 1,
		TextOverflow = "Ellipsis",
		properties,
	})
end

function parts.Dialog(title: string, width: number, close: () -> (), contents: Props): Entity
	return ui.Frame({
		ui.anchor("Fill"),
		Modal = true,
		BackgroundColor3 = look.INK,
		BackgroundTransparency = 0.6,
		Cancelled = close,
		parts.Card(width, {
			ui.anchor("Center"),
			Padding = 28,
			Spacing = 16,
			ui.TextLabel({ Style = "Heading", Text = title }),
			contents,
		}),
	})
end

function parts.when<T>(state: Readable<T>, value: T): () -> boolean
	return function(): boolean
		return state:get() == value
	end
end

return parts
