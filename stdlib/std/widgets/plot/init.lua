--!strict
-- Series of numbers, drawn as lines or bars.

local check = require("../check")
local pieces = require("./pieces")
local props = require("./props")
local reactive = require("../ui/reactive")
local samples = require("@self/samples")
local translator = require("./translator")
local types = require("../types")
local ui = require("../ui")

-- Each has a contrast of at least 3 to 1 on both a dark and a white plate.
local COLORS = { "#4c86f0", "#e0702a", "#2a9d6f", "#c255c9", "#a8841a", "#d9485f" }
-- A line has two points for each run of this many pixels, and a bar is at least this many wide.
local LINE_RUN, BAR_RUN = 2, 4
-- Each bar is a node.
local MOST_BARS = 256
local BAR_FILL = 0.8

local KINDS = { Lines = "Lines", Bars = "Bars" }
local SERIES = { Values = "any", Name = "string?", Color = "any" }

local function bound(value: unknown, what: string): types.Readable<number?>
	local source: types.Readable<any> = reactive.readable(value)
	check.type(reactive.peek(source), "number?", what)
	return source
end

local FIELDS: { [string]: props.Field } = {
	Values = function(values: unknown): unknown
		return values
	end,
	Series = props.plain("table?"),
	Kind = props.readable("Lines"),
	Min = bound,
	Max = bound,
	Format = props.plain("function?"),
	LineWidth = props.readable(2),
	AccessibleName = props.readable("Plot"),
}

type Series = { name: string?, color: unknown, values: types.Readable<{ number }> }
type Range = { min: number, max: number }

local function readSeries(values: unknown, given: { unknown }?): { Series }
	if values ~= nil and given then
		check.warn("Plot does not use Values beside Series; make them one of the Series")
	end

	local all, listed: { unknown } = {}, given or { { Values = values } }
	for index, each in listed do
		local what = `series {index} of Plot`
		local series = check.fields(each, SERIES, what)

		all[index] = {
			name = series.Name,
			color = series.Color or COLORS[(index - 1) % #COLORS + 1],
			values = props.readable({})(series.Values, `the Values of {what}`),
		}
	end
	return all
end

local function formatNumber(value: number): string
	local size = math.abs(value)
	return string.format(if size >= 1e4 and size < 1e9 then "%.0f" else "%.4g", if size == 0 then 0 else value)
end

-- How far down the plot a value is, from 0 to 1.
local function depthOf(value: number, range: Range): number
	return math.clamp((range.max - value) / (range.max - range.min), 0, 1)
end

local function trace(summary: samples.Summary, span: number, range: Range, size: Vector): { Vector }
	local points = {}

	local function add(sample: samples.Sample): ()
		local across = (sample.index - 1) / math.max(span - 1, 1)
		table.insert(points, Vector2.new(across * size.X, depthOf(sample.value, range) * size.Y))
	end

	for run = 1, summary.runs do
		local low, high = summary.lows[run], summary.highs[run]
		if low then
			add(if low.index < high.index then low else high)
			if low.index ~= high.index then
				add(if low.index < high.index then high else low)
			end
		end
	end

	-- One value is drawn as a dot.
	if #points == 1 then
		points[2] = points[1] + Vector2.new(0.5, 0)
	end
	return points
end

-- Keeps a bar for each run, from zero to the run's values. `lane` is which of `lanes` series this is.
local function arrangeBars(bars: { Entity }, summary: samples.Summary, range: Range, lane: number, lanes: number): ()
	local width = BAR_FILL / lanes / summary.runs

	for run, bar in bars do
		local low, high = summary.lows[run], summary.highs[run]
		local top = depthOf(if high then math.max(high.value, 0) else 0, range)
		local bottom = depthOf(if low then math.min(low.value, 0) else 0, range)
		local left = (run - 1 + (1 - BAR_FILL) / 2) / summary.runs + (lane - 1) * width

		bar.Position, bar.Size = UDim2.fromScale(left, top), UDim2.fromScale(width, bottom - top)
	end
end

local function describe(summary: samples.Summary, format: (number) -> string): string
	local last = summary.last
	if not last then
		return "no values"
	elseif summary.count == 1 then
		return format(last)
	end
	return `{summary.count} values from {format(summary.least)} to {format(summary.most)}, last {format(last)}`
end

local function newLegend(all: { Series }, text: types.Props): Entity?
	local keys = {}
	for _, series in all do
		if series.name then
			local swatch =
				ui.Frame({ Size = UDim2.fromOffset(10, 10), CornerRadius = 3, BackgroundColor3 = series.color })
			table.insert(
				keys,
				ui.Row({ Spacing = 6, swatch, ui.TextLabel({ text, Style = "Caption", Text = series.name }) })
			)
		end
	end
	return if #keys > 0 then ui.Row({ Name = "Legend", SizeModeX = "Grow", Wrap = true, Spacing = 12, keys }) else nil
end

return function(given: types.Props): Entity
	local own, rest, children = props.take(given, "Plot", FIELDS)
	local text, all = props.textOf(rest), readSeries(own.Values, own.Series)
	local format: (number) -> string = own.Format or formatNumber

	check.choice(own.Kind:get(), KINDS, "Plot's Kind")
	check.unused(rest, { "Points", "LineColor3" }, "Plot", "give it Series, each with Values and a Color")
	props.move(rest, { "Points", "LineColor3" })
	if (own.Min:get() or -math.huge) >= (own.Max:get() or math.huge) then
		check.fail(`Plot's Min, {own.Min:get()}, is not below its Max, {own.Max:get()}`)
	end

	local area = ui.Part({ Name = "Area", Size = UDim2.fromScale(0, 1), SizeModeX = "Grow" })
	local size: types.Readable<Vector> = ui.property(area, "AbsoluteSize")

	local function hasBars(): boolean
		return own.Kind:get() == "Bars"
	end

	local span = ui.computed(function(): number
		local longest = 0
		for _, series in all do
			longest = math.max(longest, #series.values:get())
		end
		return longest
	end)

	local runs = ui.computed(function(): number
		local width = size:get().X
		local room = if hasBars() then math.min(width / BAR_RUN, MOST_BARS) / #all else width / LINE_RUN
		return math.min(span:get(), math.max(room // 1, 1))
	end)

	local summaries: { types.Readable<samples.Summary> } = {}
	for index, series in all do
		summaries[index] = ui.computed(function(): samples.Summary
			return samples.summarize(series.values:get(), span:get(), runs:get())
		end)
	end

	local range = ui.computed(function(): Range
		local min: number?, max: number? = own.Min:get(), own.Max:get()
		local least, most = math.huge, -math.huge
		for _, summary in summaries do
			least, most = math.min(least, summary:get().least), math.max(most, summary:get().most)
		end

		if least > most then
			least, most = 0, 1
		elseif hasBars() then
			least, most = math.min(least, 0), if least == 0 and most == 0 then 1 else math.max(most, 0)
		end

		-- Where the values all lie beyond the one limit that is given, the range starts from that limit.
		local from = min or math.min(least, max or least)
		least, most = samples.roundOut(from, math.max(max or most, from))
		return { min = min or least, max = if max and max > (min or least) then max else most }
	end)

	ui.Frame({
		Name = "Zero",
		Parent = area,
		Style = "Divider",
		Size = UDim2.new(1, 0, 0, 1),
		Position = function(): UDim2
			return UDim2.fromScale(0, depthOf(0, range:get()))
		end,
		Visible = function(): boolean
			return range:get().min <= 0 and range:get().max >= 0
		end,
	})

	for index, series in all do
		local bars: { Entity } = {}
		local drawing = ui.Part({
			ui.anchor("Fill"),
			Name = "Series",
			Parent = area,
			LineColor3 = series.color,
			LineWidth = own.LineWidth,
			Points = function(): { Vector }
				return if hasBars() then {} else trace(summaries[index]:get(), span:get(), range:get(), size:get())
			end,
		})

		ui.watch(function(): { summary: samples.Summary, range: Range }?
			return if hasBars() then { summary = summaries[index]:get(), range = range:get() } else nil
		end, function(): ()
			local wanted = if hasBars() then runs:get() else 0
			for run = #bars, wanted + 1, -1 do
				bars[run]:Destroy()
				bars[run] = nil
			end
			for run = #bars + 1, wanted do
				bars[run] = ui.Frame({ Name = "Bar", Parent = drawing, BackgroundColor3 = series.color })
			end
			arrangeBars(bars, summaries[index]:get(), range:get(), index, #all)
		end, drawing)
	end

	local function newLimit(name: string): Entity
		return ui.TextLabel({
			text,
			Name = name,
			Style = "Caption",
			NoTranslate = true,
			Text = function(): string
				return format(if name == "Max" then range:get().max else range:get().min)
			end,
		})
	end

	local limits = ui.Column({
		Name = "Limits",
		Size = UDim2.fromScale(0, 1),
		SizeModeX = "Fit",
		Align = "End",
		Justify = "SpaceBetween",
		newLimit("Max"),
		newLimit("Min"),
	})

	local translate, followLanguage = translator()
	local plot = ui.Frame({
		{
			Name = "Plot",
			Style = "Well",
			Size = UDim2.fromOffset(320, 160),
			Axis = "Vertical",
			Padding = 10,
			Spacing = 8,
		},
		rest,
		AccessibleName = function(): string
			local parts = {}
			for index, series in all do
				local name = if series.name then `{translate(series.name)}, ` else ""
				parts[index] = name .. describe(summaries[index]:get(), format)
			end
			return `{translate(own.AccessibleName:get())}: {table.concat(parts, "; ")}`
		end,
		-- The values run rightwards in any language, as a number line does.
		ui.Row({
			Size = UDim2.fromScale(1, 0),
			SizeModeY = "Grow",
			Direction = "LeftToRight",
			Spacing = 8,
			limits,
			area,
		}),
		newLegend(all, text),
		children,
	})
	return pieces.own(followLanguage(plot))
end
