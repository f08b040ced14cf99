--!strict
-- A number that can be typed, or stepped with two buttons.

local check = require("../check")
local direction = require("../ui/direction")
local pieces = require("./pieces")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.06

-- These would make the field's own node a second text box.
local OF_THE_BOX = { "PlaceholderText", "PlaceholderColor3", "MaxLength", "CursorColor3" }

local FIELDS = {
	Value = props.state(0),
	Min = props.readable(-math.huge),
	Max = props.readable(math.huge),
	Step = props.readable(1),
	Whole = props.plain("boolean?"),
	TextSize = props.readable(16),
	AccessibleName = props.readable(""),
	OnChanged = props.callback,
}

-- Formats to ten significant digits, which hides the floating-point error from adding tenths.
local function format(number: number): string
	return string.format(if number % 1 == 0 and math.abs(number) < 2 ^ 53 then "%d" else "%.10g", number)
end

-- Parses a typed number, allowing a decimal comma, a Unicode minus sign, and spaces between thousands. A
-- comma before exactly three digits is ambiguous, and is rejected.
local function parse(text: string): number?
	local bare = string.gsub(string.gsub(text, "%s", ""), "−", "-")
	if string.find(bare, "[1-9]%d*,%d%d%d$") or string.find(bare, "[^%d.,eE+-]") then
		return nil
	end

	local number = tonumber((string.gsub(bare, ",", ".")))
	return if number and math.abs(number) < math.huge then number else nil
end

return function(given: types.Props?): Entity
	local own, rest, children = props.take(given, "NumberField", FIELDS)
	local text, symbol = props.textOf(rest)

	if own.Min:get() > own.Max:get() then
		check.fail(`NumberField's Min, {own.Min:get()}, is above its Max, {own.Max:get()}`)
	end

	local function change(wanted: number): ()
		local rounded = if own.Whole then math.round(wanted) else tonumber(format(wanted)) :: number
		local min, max = own.Min:get(), own.Max:get()
		if own.Whole and math.ceil(min) <= max then
			min, max = math.ceil(min), math.floor(max)
		end

		local number = math.max(math.min(rounded, max), min)

		if number ~= own.Value:get() then
			own.Value:set(number)
			own.OnChanged(number)
		end
	end

	-- Rounding would undo a step of less than 1.
	local function stride(): number
		local step = own.Step:get()
		return if own.Whole and math.abs(step) < 1 then math.sign(step) else step
	end

	local function newStepper(name: string, sign: number): Entity
		local repeating: thread? = nil

		local function stop(): ()
			if repeating then
				task.cancel(repeating)
			end
			repeating = nil
		end

		return ui.TextButton({
			pieces.PIECE,
			symbol,
			Name = name,
			AccessibleName = name,
			Text = if sign < 0 then "−" else "+",
			TextSize = own.TextSize,
			Size = function(): UDim2
				return UDim2.new(0, own.TextSize:get() * 2, 1, 0)
			end,
			Released = stop,
			Destroying = stop,
			Pressed = function(): ()
				stop()
				repeating = coroutine.running()

				for count = 0, math.huge do
					change(own.Value:get() + sign * stride())
					task.waitReal(if count == 0 then FIRST_REPEAT else NEXT_REPEAT)
				end
			end,
		})
	end

	local box = ui.TextBox({
		{ TextXAlignment = "Center" },
		pieces.PIECE,
		text,
		props.move(rest, OF_THE_BOX),
		Name = "Number",
		AccessibleName = own.AccessibleName,
		Size = UDim2.fromScale(0, 1),
		SizeModeX = "Grow",
		Padding = Rect.new(6, 0, 6, 0),
		TextSize = own.TextSize,
		Text = function(): string
			return format(own.Value:get())
		end,
	})

	box.FocusLost:Connect(function(): ()
		local typed = if box.Text ~= format(own.Value:get()) then parse(box.Text) else nil
		if typed and not Input.IsHeld("Escape") then
			change(typed)
		end
		if box:IsAlive() then
			box.Text = format(own.Value:get())
		end
	end)

	-- Left and Right skip the text box, where a pad would need a press for each digit to get through.
	local less, more = newStepper("Less", -1), newStepper("More", 1)
	local flow = direction.new()

	ui.watch(flow.isMirrored, function(isMirrored: boolean): ()
		local left, right = if isMirrored then more else less, if isMirrored then less else more
		left.NextLeft, left.NextRight, right.NextLeft, right.NextRight = nil, right, left, nil
	end, less)

	-- The buttons widen with the text, and would otherwise leave the box no room.
	local function size(): Vector
		return Vector2.new(10, 2.25) * math.max(own.TextSize:get(), 16)
	end

	local field = ui.Row({ { Name = "NumberField", Size = size, Spacing = 4 }, rest, less, box, more, children })
	return pieces.own(flow.follow(field))
end
