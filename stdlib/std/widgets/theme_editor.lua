--!strict
-- Changing the selected theme while the game runs, and writing the result as a theme file.

local ColorPicker = require("./color_picker")
local NumberField = require("./number_field")
local direction = require("../ui/direction")
local props = require("./props")
local themeText = require("./theme_text")
local types = require("../types")
local ui = require("../ui")

-- stylua: ignore
local COLORS = {
	"BackgroundColor3", "BorderColor3", "TextColor3", "LineColor3", "OnColor3", "OffColor3", "KnobColor3",
	"FillColor3", "TrackColor3", "ThumbColor3", "ProgressColor3", "ListColor3", "HighlightColor3", "CursorColor3",
}
local NUMBERS: { { any } } = { { "CornerRadius", 0, 64 }, { "BorderSizePixel", 0, 16 }, { "TextSize", 6, 96 } }

type Base = "dark" | "light" | "pixel"

local FIELDS = { OnExport = props.plain("function?") }

-- The control that a style is named for, or else a frame. Not every built-in prefab is a node that takes a style.
local function newProbe(style: string): Entity
	if table.find(Prefabs.BuiltIn(), style) then
		local own = Instance.new(style)
		if own:HasComponent("UIRect") then
			return own
		end
		own:Destroy()
	end
	return Instance.new("Frame")
end

local function valueInEffect(style: string, property: string): unknown
	local probe: any = newProbe(style)
	probe.Style = style

	local value = probe[property]
	probe:Destroy()
	return value
end

return function(given: types.Props?): Entity
	local own, rest, children = props.take(given, "ThemeEditor", FIELDS)
	local text, flow = props.textOf(rest), direction.new()
	local themes, names = Styles.Themes(), Styles.Names()
	local theme = ui.state(table.find(themes, Styles.Theme) or 1)
	local style, tint = ui.state(table.find(names, "TextButton") or 1), ui.state(1)

	-- What each theme was before its first edit.
	local originals: { [string]: { any } } = {}
	local revision, rows = ui.state(0), {}

	local editor =
		ui.Column({ { Name = "ThemeEditor", Size = UDim2.fromOffset(320, 0), SizeModeY = "Fit", Spacing = 8 }, rest })

	local function labelled(caption: string, control: Entity): Entity
		return ui.Row({
			SizeModeX = "Grow",
			Spacing = 8,
			ui.TextLabel({
				{ TextXAlignment = flow.alignment },
				text,
				Style = "Caption",
				Text = caption,
				MinSize = Vector2.new(112, 0),
			}),
			ui.apply(control, { Size = UDim2.fromOffset(0, 32), SizeModeX = "Grow" }),
		})
	end

	local function define(styles: { [string]: any }, base: Base): ()
		Styles.DefineTheme(Styles.Theme, styles, base)
		revision:set(revision:get() + 1)
	end

	local function edit(property: string, value: unknown): ()
		local styles, base: Base = Styles.GetTheme(Styles.Theme)
		local name = names[style:get()]
		originals[Styles.Theme] = originals[Styles.Theme] or { Styles.GetTheme(Styles.Theme) }

		styles[name] = styles[name] or {}
		styles[name][property] = value
		define(styles, base)
	end

	-- A control's state, which follows the style. Only the player's changes to it count as edits.
	local function follow(property: () -> string): types.State<any>
		local state = ui.state(nil :: any)

		ui.watch(function(): { string }
			revision:get()
			return { names[style:get()], property() }
		end, function(chosen: { string }): ()
			state:set(valueInEffect(chosen[1], chosen[2]))
		end, editor)
		return state
	end

	for index, number in NUMBERS do
		local property, min, max = table.unpack(number)
		local value = follow(function(): string
			return property
		end)

		local function onChanged(new: number): ()
			edit(property, new)
		end
		rows[index] = labelled(
			property,
			NumberField({
				text,
				Name = property,
				Size = UDim2.new(),
				Value = value,
				Min = min,
				Max = max,
				OnChanged = onChanged,
			})
		)
	end

	local function chosenColor(): string
		return COLORS[tint:get()]
	end

	local function selectTheme(): ()
		Styles.Theme = themes[theme:get()]
		revision:set(revision:get() + 1)
	end

	-- Poll for the game selecting another theme, since no signal reports that.
	task.spawn(function(): ()
		while editor:IsAlive() do
			local selected = table.find(themes, Styles.Theme)
			if selected and selected ~= theme:get() then
				theme:set(selected)
				revision:set(revision:get() + 1)
			end
			task.wait()
		end
	end)

	local function reset(): ()
		if originals[Styles.Theme] then
			define(table.unpack(originals[Styles.Theme]))
		end
	end

	local function export(): ()
		local file = themeText(Styles.GetTheme(Styles.Theme))

		if own.OnExport then
			own.OnExport(file, Styles.Theme)
		else
			print(`themes/{Styles.Theme}.ron:\n{file}`)
		end
	end

	return ui.apply(flow.follow(editor), {
		labelled(
			"Theme",
			ui.Dropdown({ text, Name = "Theme", Options = themes, SelectedIndex = theme, Changed = selectTheme })
		),
		labelled("Style", ui.Dropdown({ text, Name = "Style", Options = names, SelectedIndex = style })),
		rows,
		labelled("Colour", ui.Dropdown({ text, Name = "Colour", Options = COLORS, SelectedIndex = tint })),
		ColorPicker({
			text,
			Value = follow(chosenColor),
			Size = UDim2.fromOffset(0, 170),
			SizeModeX = "Grow",
			OnChanged = function(new: Vector): ()
				edit(chosenColor(), new)
			end,
		}),
		ui.Row({
			Spacing = 8,
			ui.TextButton({ text, Name = "Reset", Text = "Reset", Activated = reset }),
			ui.TextButton({ text, Name = "Export", Text = "Export", Activated = export }),
		}),
		children,
	})
end
