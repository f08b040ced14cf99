--!strict
-- One property's row: its name, a control that suits its type, and where its value comes from.

local format = require("./format")
local kit = require("../kit")
local pickers = require("./pickers")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

export type Property = {
	Name: string,
	Component: string,
	Kind: string?,
	Type: string,
	Asset: string?,
	Doc: string,
	IsReadOnly: boolean,
	Choices: { string }?,
}

-- The thing being edited. `get` and `source` read states, so a binding that calls them updates with it.
export type Subject = {
	get: (name: string) -> any,
	source: (name: string) -> string,
	-- Raises an error if the value is rejected. Writes with the same `gesture` are one undo step.
	set: (name: string, value: any, gesture: any) -> (),
	-- Present on a subject of several nodes, so that each keeps the parts of its
	-- value that were not typed.
	update: ((name: string, change: (old: any) -> any) -> ())?,
	-- The source, as `source` names it, whose values the user can remove.
	ownSource: string,
}

local SOURCE_COLORS = { File = kit.ACCENT, Script = kit.ACCENT, Server = kit.WARNING, State = "#8be0a4" }
local FILL = { Size = UDim2.fromOffset(0, kit.ROW - 2), SizeModeX = "Grow" }

local field = {}

local function write(subject: Subject, over: Entity, name: string, value: unknown, gesture: unknown): ()
	local apply = (if type(value) == "function" then subject.update else subject.set) :: (string, any, any) -> ...any
	local succeeded, problem = pcall(apply, name, value, gesture)
	if not succeeded then
		widgets.toast(kit.cause(problem), { Over = if over:IsAlive() then over else nil, Seconds = 5 })
	end
end

function field.boxes(subject: Subject, property: Property, shape: format.Format): { Entity }
	local boxes: { Entity }, shown: { string } = {}, {}

	local function isBlank(value: unknown): boolean
		return not format.holds(property.Type, value)
	end

	-- Shows a value in the boxes, but never overwrites text that is being typed.
	local function show(value: any): ()
		local texts = if isBlank(value) then {} else shape.show(value)

		for index, box in boxes do
			if not box.IsFocused or box.Text == shown[index] then
				box.Text = texts[index] or ""
			end
			shown[index] = texts[index] or ""
		end
	end

	local function commit(index: number, typed: string): ()
		local function read(old: any): (any, string?)
			local texts = if isBlank(old) then table.clone(shown) else shape.show(old)
			texts[index] = typed
			return shape.read(texts)
		end

		local value, wanted = read(subject.get(property.Name))
		if typed == "" and shape.boxes == 1 and property.Type ~= "Text" then
			write(subject, boxes[index], property.Name, nil)
		elseif value == nil then
			widgets.toast(`{property.Name} takes {wanted}`, { Over = boxes[index], Seconds = 5 })
		else
			write(subject, boxes[index], property.Name, if subject.update and shape.boxes > 1 then read else value)
		end
	end

	for index = 1, shape.boxes do
		local box, isEdited =
			ui.TextBox({ FILL, Name = `{property.Name} {index}`, AccessibleName = property.Name }), false
		boxes[index] = box

		box.Changed:Connect(function(): ()
			isEdited = true
		end)

		box.FocusLost:Connect(function(): ()
			if isEdited and not Input.IsHeld("Escape") then
				commit(index, box.Text)
			end

			isEdited = false
			if box:IsAlive() then
				box.Text = shown[index]
			end
		end)
	end

	ui.watch(function(): any
		return subject.get(property.Name)
	end, show, boxes[1])
	return table.clone(boxes)
end

local function newSwatch(subject: Subject, name: string): Entity
	local function current(): Vector
		return subject.get(name) or Vector3.zero
	end

	local swatch = ui.Frame({
		Name = `{name} swatch`,
		Style = "Well",
		Size = UDim2.fromOffset(24, 24),
		UIClickable = true,
		BackgroundColor3 = current,
	})
	swatch.Activated:Connect(function(): ()
		local gesture = {}

		local function onChanged(color: Vector): ()
			write(subject, swatch, name, color, gesture)
		end
		kit.popover(swatch, widgets.ColorPicker({ Value = current(), OnChanged = onChanged }))
	end)
	return swatch
end

-- Binds a control to a property. The user's change is written, and the control then shows the result.
local function newControl(
	subject: Subject,
	name: string,
	control: Entity,
	part: string,
	show: (any) -> any,
	read: (any) -> any
): Entity
	local function refresh(): ()
		if control:IsAlive() then
			(control :: any)[part] = show(subject.get(name))
		end
	end

	control.Name, control.AccessibleName = `{name} 1`, name
	control.Changed:Connect(function(_: string, new: unknown): ()
		write(subject, control, name, read(new))
		refresh()
	end)

	ui.watch(function(): any
		return show(subject.get(name))
	end, refresh, control)
	return control
end

local function isTrue(value: unknown): boolean
	return value == true
end

-- A dropdown for a property. `none` is the label of an extra choice that removes the value.
function field.dropdown(subject: Subject, name: string, choices: { string }, none: string?): Entity
	local options = if none then { none, table.unpack(choices) } else choices

	return newControl(
		subject,
		name,
		ui.Dropdown({ FILL, Options = options, NoTranslate = true }),
		"SelectedIndex",
		function(value: any): number
			return table.find(options, if value == "" then none else value) or 0
		end,
		function(index: number): string?
			return if none and index == 1 then nil else options[index]
		end
	)
end

-- The value of a property that only the engine writes.
local function newReading(subject: Subject, property: Property): Entity
	local shape = format.of[property.Type]

	return kit.text("Caption", function(): string
		local value = subject.get(property.Name)
		if not format.holds(property.Type, value) then
			return ""
		end
		return if shape then table.concat(shape.show(value), " ") else tostring(value)
	end, { Name = `{property.Name} 1`, SizeModeX = "Grow" })
end

function field.controls(subject: Subject, property: Property): { Entity }
	local name, shape = property.Name, format.of[property.Type]

	if property.IsReadOnly then
		return { newReading(subject, property) }
	elseif property.Type == "Bool" then
		return { newControl(subject, name, ui.Checkbox(), "On", isTrue, isTrue), ui.Part(FILL) }
	elseif property.Choices then
		return { field.dropdown(subject, name, property.Choices) }
	elseif not shape then
		return {
			kit.text("Caption", function(): string
				return `{#(subject.get(name) or {})} items`
			end, { SizeModeX = "Grow" }),
		}
	end

	local isImage = property.Asset == "Image"
	local controls = field.boxes(subject, property, if isImage then format.image else shape)

	if property.Type == "Color" then
		table.insert(controls, 1, newSwatch(subject, name))
	elseif property.Type == "Entity" then
		controls[1].PlaceholderText = "A node's name"
	elseif property.Asset and pickers.canList(property.Asset) then
		local asset = property.Asset

		-- "No image" is "0" on a UI node, where it overrides a style's. Elsewhere it is nil.
		local function onPicked(path: string?): ()
			write(subject, controls[1], name, path or (if isImage and property.Kind == "Gui" then "0" else nil))
		end

		controls[1].PlaceholderText = "None"
		controls[2] = kit.button("…", function(): ()
			pickers.file(controls[1], asset, onPicked)
		end, {
			Name = `{name} picker`,
			AccessibleName = if isImage then "Choose an image" else `Choose a {string.lower(asset)}`,
			Padding = Rect.new(6, 0, 6, 0),
		})
	end
	return controls
end

function field.row(subject: Subject, property: Property, labelWidth: number): Entity
	local function source(): string
		return if property.IsReadOnly then "Default" else subject.source(property.Name)
	end

	local label = kit.text("Caption", property.Name, {
		Size = UDim2.new(0, labelWidth, 1, 0),
		TextYAlignment = "Center",
		TextColor3 = function(): string?
			return SOURCE_COLORS[source()]
		end,
	})

	local origin = ui.TextButton({
		Name = `{property.Name} source`,
		Style = "Tab",
		Size = UDim2.fromOffset(44, kit.ROW - 2),
		Padding = 0,
		TextSize = 11,
		NoTranslate = true,
		Focusable = function(): boolean
			return source() == subject.ownSource
		end,
		Text = function(): string
			return if source() == "Default"
				then ""
				elseif source() == subject.ownSource then `{string.lower(source())} ×`
				else string.lower(source())
		end,
		Activated = function(): ()
			if source() == subject.ownSource then
				write(subject, label, property.Name, nil)
			end
		end,
	})

	widgets.tooltip(label, `{property.Name}: {property.Doc}`)
	return kit.row({ label, field.controls(subject, property), origin })
end

return field
