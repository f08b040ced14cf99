--!strict
-- `@std/imui`: immediate mode. A script describes its windows afresh in each Update, and they are
-- kept as ordinary entities, to which only the differences are written.

local check = require("./check")
local frame = require("@self/frame")
local kinds = require("@self/kinds")
local types = require("./types")
local windows = require("@self/windows")

local MOST_STEPS = 254
local THEME_EDITOR_HEIGHT = 466

-- An argument after a function's last. It is named, since `...` would slow every call.
type Extra = unknown?

local place = frame.place
local imui = {}

-- The text of the last `field`, which names the control that follows it.
local fieldName = ""

local function takeName(): string
	local name = fieldName
	fieldName = ""
	return name
end

local function toText(text: unknown, what: string): string
	return if type(text) == "number" then tostring(text) else check.type(text :: any, "string", what)
end

-- Returns the player's value if they have changed it, and otherwise shows and returns the game's.
local function exchange(widget: any, value: any): (any, boolean)
	if not widget then
		return value, false
	end

	local shown = widget.state.value
	if shown ~= widget.value then
		widget.value = shown
		return shown, true
	elseif shown ~= value then
		widget.value = value
		widget.state:set(value)
	end
	return value, false
end

-- An argument that has always been ignored cannot become an error, so it only warns.
local function warnOfExtra(name: string, most: number): ()
	local takes = if most == 0 then "no arguments" elseif most == 1 then "1 argument" else `{most} arguments`
	check.warn(`{name} takes {takes}, and does not use the rest`)
end

local function sizeButton(size: Vector): ()
	if type(size) ~= "vector" then
		return check.warn(`button does not use a {typeof(size)} as its size; give it Vector2.new(width, height)`)
	end

	if size.X > 0 then
		frame.setWidth(size.X)
	end
	if size.Y > 0 then
		frame.setHeight(check.positive(size.Y, "the height of button"))
	end
end

local function takeClick(widget: any): boolean
	if widget and widget.clicked then
		widget.clicked = false
		return true
	end
	return false
end

function imui.begin_window(title: string, options: types.WindowOptions?, extra: Extra): boolean
	if extra ~= nil then
		warnOfExtra("begin_window", 2)
	end

	fieldName = ""
	return frame.begin(title, options, debug.info(2, "sl"))
end

function imui.end_window(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("end_window", 0)
	end

	frame.finish()
end

function imui.same_line(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("same_line", 0)
	end

	frame.sameLine()
end

function imui.set_text_size(pixels: number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("set_text_size", 1)
	end

	windows.textSize:set(math.clamp(check.positive(pixels, "set_text_size"), 4, 256))
end

function imui.set_width(width: number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("set_width", 1)
	end

	frame.setWidth(if type(width) == "number" and width > 0 then width else check.positive(width, "set_width"))
end

function imui.full_width(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("full_width", 0)
	end

	frame.setWidth(math.huge)
end

function imui.set_height(pixels: number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("set_height", 1)
	end

	frame.setHeight(check.positive(pixels, "set_height"))
end

function imui.set_rect(rect: Rect, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("set_rect", 1)
	end

	frame.setRect(if typeof(rect) == "Rect" then rect else check.type(rect, "Rect", "set_rect"))
end

function imui.space(pixels: number?, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("space", 1)
	end

	frame.skip(check.type(pixels, "number?", "space"))
end

function imui.push_id(id: any, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("push_id", 1)
	end

	if id == nil or id ~= id then
		check.fail(`push_id takes any value but {id}`)
	end
	frame.push("push_id", id, debug.info(2, "sl"))
end

function imui.pop_id(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("pop_id", 0)
	end

	frame.pop("push_id")
end

function imui.indent(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("indent", 0)
	end

	frame.push("indent", nil, debug.info(2, "sl"))
	frame.shift(1)
end

function imui.unindent(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("unindent", 0)
	end

	frame.pop("indent")
	frame.shift(-1)
end

function imui.begin_columns(count: number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("begin_columns", 1)
	end

	frame.setColumns(math.ceil(check.positive(count, "begin_columns")))
	frame.push("begin_columns", nil, debug.info(2, "sl"))
end

function imui.end_columns(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("end_columns", 0)
	end

	frame.pop("begin_columns")
	frame.setColumns(0)
end

function imui.rows(count: number, describe: (index: number) -> (), extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("rows", 2)
	end

	check.type(describe, "function", "the second argument of rows")
	frame.rows(math.max(check.type(count, "number", "rows") // 1, 0), describe, debug.info(2, "sl"))
end

function imui.label(text: string | number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("label", 1)
	end

	place(kinds.label, if type(text) == "string" then text else toText(text, "label"))
end

function imui.heading(text: string, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("heading", 1)
	end

	place(kinds.heading, toText(text, "heading"))
end

function imui.field(text: string, width: number?, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("field", 2)
	end

	fieldName = if type(text) == "string" then text else toText(text, "field")
	imui.set_width(width or frame.getWidth() or 0.35)
	place(kinds.label, fieldName)

	frame.sameLine()
	frame.setWidth(math.huge)
end

function imui.separator(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("separator", 0)
	end

	place(kinds.separator, "")
end

function imui.image(path: string, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("image", 1)
	end

	place(kinds.image, check.type(path, "string", "image"))
end

function imui.progress(share: number, extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("progress", 1)
	end

	takeName()
	exchange(place(kinds.progress, "", check.type(share, "number", "progress")), share)
end

function imui.button(text: string, size: Vector?, extra: Extra): boolean
	if extra ~= nil then
		warnOfExtra("button", 2)
	end

	if size ~= nil then
		sizeButton(size)
	end

	fieldName = ""
	return takeClick(place(kinds.button, if type(text) == "string" then text else toText(text, "button")))
end

function imui.checkbox(text: string, isOn: boolean, extra: Extra): (boolean, boolean)
	if extra ~= nil then
		warnOfExtra("checkbox", 2)
	end

	if type(isOn) ~= "boolean" then
		check.type(isOn, "boolean", "the value of checkbox")
	end

	fieldName = ""
	return exchange(
		place(kinds.checkbox, if type(text) == "string" then text else toText(text, "checkbox"), isOn),
		isOn
	)
end

function imui.input(text: string, extra: Extra): (string, boolean)
	if extra ~= nil then
		warnOfExtra("input", 1)
	end

	if type(text) ~= "string" then
		check.type(text, "string", "input")
	end
	return exchange(place(kinds.input, takeName(), text), text)
end

function imui.slider(value: number, min: number, max: number, step: number?, extra: Extra): (number, boolean)
	if extra ~= nil then
		warnOfExtra("slider", 4)
	end

	if
		type(value) ~= "number"
		or type(min) ~= "number"
		or type(max) ~= "number"
		or not (min < max and value == value)
	then
		check.fail(`slider takes a value, a min and a greater max; got {value}, {min} and {max}`)
	elseif step ~= nil and not (type(step) == "number" and step > 0) then
		check.positive(step, "the step of slider")
	end

	-- If the range has more steps than a slider allows, each notch covers several steps.
	local span = max - min
	local stride = if step then step * math.ceil(span / step / MOST_STEPS - 1e-9) else span / 100
	local last = math.max(math.ceil(span / stride - 1e-9), 1)
	local notch = if value >= max then last else math.clamp(math.round((value - min) / stride), 0, last)

	local widget = place(kinds.slider, takeName(), notch)
	if not widget then
		return value, false
	elseif widget.last ~= last then
		widget.last, widget.slider.Steps = last, last + 1
	end

	local moved, isChanged = exchange(widget, notch)
	local result = if isChanged
		then tonumber(string.format("%.10g", math.min(min + moved * stride, max))) :: number
		else value

	if widget.captioned ~= result then
		widget.captioned, widget.caption.Text =
			result, string.format(if math.abs(result) < 1e4 then "%.4g" else "%.0f", result)
	end
	return result, isChanged
end

function imui.number(value: number, min: number?, max: number?, step: number?, extra: Extra): (number, boolean)
	if extra ~= nil then
		warnOfExtra("number", 4)
	end

	local widget = place(kinds.number, takeName(), check.type(value, "number", "number"))

	if widget then
		widget.min:set(check.type(min, "number?", "the min of number") or -math.huge)
		widget.max:set(check.type(max, "number?", "the max of number") or math.huge)
		widget.step:set(check.type(step, "number?", "the step of number") or 1)
	end
	return exchange(widget, value)
end

local function isSameArray(a: { string }, b: { string }?): boolean
	for index, item in a do
		if not b or b[index] ~= item then
			return false
		end
	end
	return b ~= nil and #a == #b
end

function imui.combo(index: number, options: { string }, extra: Extra): (number, boolean)
	if extra ~= nil then
		warnOfExtra("combo", 2)
	end

	check.type(options, "table", "the options of combo")
	local widget = place(kinds.combo, takeName(), check.type(index, "number", "combo"))

	if widget and not isSameArray(options, widget.options) then
		widget.entity.Options, widget.options = options, table.clone(options)
	end
	return exchange(widget, index)
end

function imui.color_picker(color: Vector, extra: Extra): (Vector, boolean)
	if extra ~= nil then
		warnOfExtra("color_picker", 1)
	end

	return exchange(place(kinds.color, takeName(), check.type(color, "vector", "color_picker")), color)
end

function imui.theme_picker(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("theme_picker", 0)
	end

	place(kinds.theme, takeName(), nil, THEME_EDITOR_HEIGHT)
end

function imui.begin_tree(text: string, extra: Extra): boolean
	if extra ~= nil then
		warnOfExtra("begin_tree", 1)
	end

	local label = toText(text, "begin_tree")
	local scope, unfolded = frame.treeNode(label)
	local widget = place(kinds.tree, label, unfolded[scope] == true)

	if takeClick(widget) then
		unfolded[scope] = not unfolded[scope] or nil :: any
	end

	local isOpen = unfolded[scope] == true
	exchange(widget, isOpen)

	if isOpen then
		frame.push("begin_tree", label, debug.info(2, "sl"))
		frame.shift(1)
	end
	return isOpen
end

function imui.end_tree(extra: Extra): ()
	if extra ~= nil then
		warnOfExtra("end_tree", 0)
	end

	frame.pop("begin_tree")
	frame.shift(-1)
end

return table.freeze(imui) :: types.StdImui
