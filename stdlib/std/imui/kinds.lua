--!strict
-- The entities behind each kind of immediate-mode widget.

local ui = require("../ui")
local widgets = require("../widgets")

export type Kind = {
	takesInput: boolean,
	-- Builds the entity. `widget.text` and `widget.state` are states, and the entity
	-- sets `widget.clicked`.
	make: (widget: any, textSize: any) -> Entity,
	-- Both are multiples of the text size.
	-- The width is the text's plus `spare`, or else the rest of the row.
	height: number,
	spare: number?,
	-- Mirrors what the engine does not.
	mirror: ((widget: any, isMirrored: boolean) -> ())?,
}

local ROW = 1.9

local function scaled(textSize: any, factor: number): () -> number
	return function(): number
		return math.round(textSize:get() * factor)
	end
end

local function clicker(widget: any): () -> ()
	return function(): ()
		widget.clicked = true
	end
end

local function label(style: string, factor: number): Kind
	return {
		takesInput = false,
		height = ROW,
		spare = 0,
		mirror = function(widget: any, isMirrored: boolean): ()
			widget.entity.TextXAlignment = if isMirrored then "Start" else nil
		end,
		make = function(widget: any, textSize: any): Entity
			return ui.TextLabel({
				Style = style,
				Text = widget.text,
				TextSize = scaled(textSize, factor),
				TextYAlignment = "Center",
				TextOverflow = "Ellipsis",
			})
		end,
	}
end

local function control(height: number, spare: number?, make: (widget: any, textSize: any) -> Entity): Kind
	return { takesInput = true, height = height, spare = spare, make = make }
end

local kinds: { [string]: Kind } = { label = label("RowText", 1), heading = label("Heading", 1.25) }

kinds.separator = {
	takesInput = false,
	height = 0,
	make = function(): Entity
		return ui.Frame({ Style = "Divider" })
	end,
}

kinds.progress = {
	takesInput = false,
	height = ROW,
	make = function(widget: any, textSize: any): Entity
		local bar = ui.ProgressBar({
			Progress = widget.state,
			SizeModeX = "Grow",
			Size = function(): Vector
				return Vector2.new(0, math.round(textSize:get() * 2 / 3))
			end,
		})
		return ui.Row({ bar, Size = UDim2.new() })
	end,
}

kinds.image = {
	takesInput = false,
	height = 4,
	make = function(widget: any): Entity
		return ui.ImageLabel({ Image = widget.text, ScaleType = "Fit" })
	end,
}

kinds.button = control(ROW, 1.6, function(widget: any, textSize: any): Entity
	return ui.TextButton({
		Text = widget.text,
		TextSize = textSize,
		TextOverflow = "Ellipsis",
		Transition = 0.08,
		Activated = clicker(widget),
	})
end)

kinds.checkbox = control(ROW, 2.4, function(widget: any, textSize: any): Entity
	return ui.Checkbox({ Text = widget.text, TextSize = textSize, On = widget.state, Transition = 0.08 })
end)

kinds.input = control(ROW, nil, function(widget: any, textSize: any): Entity
	return ui.TextBox({ Text = widget.state, TextSize = textSize, AccessibleName = widget.text })
end)

kinds.combo = control(ROW, nil, function(widget: any, textSize: any): Entity
	return ui.Dropdown({ SelectedIndex = widget.state, TextSize = textSize, AccessibleName = widget.text })
end)

kinds.slider = control(ROW, nil, function(widget: any, textSize: any): Entity
	widget.caption =
		ui.TextLabel({ Style = "Caption", TextSize = textSize, TextXAlignment = "End", NoTranslate = true })
	widget.slider = ui.Slider({ Value = widget.state, AccessibleName = widget.text, SizeModeX = "Grow" })

	ui.watch(textSize, function(size: number): ()
		widget.slider.Size, widget.caption.MinSize =
			UDim2.fromOffset(0, math.round(size * 1.3)), Vector2.new(size * 2.6, 0)
	end, widget.slider)
	return ui.Row({ Size = UDim2.new(), Spacing = 6, widget.slider, widget.caption })
end)

kinds.number = control(ROW, nil, function(widget: any, textSize: any): Entity
	widget.min, widget.max, widget.step = ui.state(-math.huge), ui.state(math.huge), ui.state(1)
	return widgets.NumberField({
		Size = UDim2.new(),
		Value = widget.state,
		Min = widget.min,
		Max = widget.max,
		Step = widget.step,
		TextSize = textSize,
		AccessibleName = widget.text,
	})
end)

kinds.color = control(12, nil, function(widget: any, textSize: any): Entity
	return widgets.ColorPicker({ Value = widget.state, TextSize = textSize, AccessibleName = widget.text })
end)

kinds.tree = control(ROW, nil, function(widget: any, textSize: any): Entity
	widget.inwards = ui.state(1)
	return ui.Frame({
		Style = "ListRow",
		UIClickable = true,
		Activated = clicker(widget),
		Axis = "Horizontal",
		Align = "Center",
		ui.Part({
			Style = "Glyph",
			Size = function(): Vector
				return Vector2.new(1.4, 1) * textSize:get()
			end,
			Points = function(): { Vector }
				local centre, reach = Vector2.new(0.7, 0.5) * textSize:get(), textSize:get() * 0.3
				local along, across = Vector2.new(widget.inwards:get() * reach / 2, 0), Vector2.new(0, reach)

				if widget.state:get() then
					along, across = Vector2.new(0, reach / 2), Vector2.new(reach, 0)
				end
				return { centre - along - across, centre + along, centre - along + across }
			end,
		}),
		ui.TextLabel({ Style = "RowText", Text = widget.text, TextSize = textSize }),
	})
end)

kinds.tree.mirror = function(widget: any, isMirrored: boolean): ()
	widget.inwards:set(if isMirrored then -1 else 1)
end

-- The caller gives the theme editor's height in pixels, since it keeps its own text size.
kinds.theme = control(0, nil, function(): Entity
	return widgets.ThemeEditor()
end)

return kinds
