local ui = require("@std/ui")
local widgets = require("@std/widgets")

local function newPlot(props)
	local plot = widgets.Plot({ props, Parent = screen })
	test.step(2)
	return plot
end

-- A line's points, as shares of the plot's area.
local function traced(index)
	local area, lines, points = test.find("Area"), {}, {}
	for _, child in area:GetChildren() do
		table.insert(lines, if child.Name == "Series" then child else nil)
	end

	for place, point in lines[index or 1].Points do
		points[place] =
			{ math.round(point.X / area.AbsoluteSize.X * 100), math.round(point.Y / area.AbsoluteSize.Y * 100) }
	end
	return points
end

local function limits()
	return { test.find("Min").Text, test.find("Max").Text }
end

test.case("a line spans the plot, in a range of round numbers that follows its state", function()
	local values = ui.state({ 0, 10, 5 })
	newPlot({ Values = values })
	test.eq({ traced(), limits() }, { { { 0, 100 }, { 50, 0 }, { 100, 50 } }, { "0", "10" } })

	values:set({ 13, 387 })
	test.eq(limits(), { "0", "400" })
end)

test.case("series share one range, and a given range holds", function()
	newPlot({ Series = { { Values = { 0, 50, 500 } }, { Values = { 25, 25 } } }, Min = 0, Max = 100 })
	test.eq(traced(1), { { 0, 100 }, { 50, 50 }, { 100, 0 } })
	test.eq(traced(2), { { 0, 75 }, { 50, 75 } })
end)

test.case("bars stand on zero, and hang from it", function()
	local values = ui.state({ 3, -1 })
	newPlot({ Kind = "Bars", Values = values })
	local up, down = table.unpack(test.find("Series"):GetChildren())
	test.eq({ up.Position.Y.Scale, up.Size.Y.Scale, down.Position.Y.Scale, down.Size.Y.Scale }, { 0, 0.75, 0.75, 0.25 })

	values:set({ 1 })
	test.eq(#test.find("Series"):GetChildren(), 1)
end)

test.case("a long series costs no more nodes or points than the plot is wide, and keeps its spike", function()
	local values, kind = table.create(200_000, 0), ui.state("Lines")
	values[123_457] = 8
	newPlot({ Values = values, Kind = kind })

	local highest = 100
	for _, point in traced() do
		highest = math.min(highest, point[2])
	end
	test.eq({ highest, #traced() <= 320 }, { 0, true })

	kind:set("Bars")
	test.eq({ #traced(), #test.find("Series"):GetChildren() <= 80 }, { 0, true })
end)

test.case("a plot with nothing to span still has a range", function()
	for _, case in
		{
			{ { Values = {} }, { "0", "1" } },
			{ { Values = { 5, 5 } }, { "4", "6" } },
			{ { Values = { 0 / 0, 2, math.huge, 4 } }, { "2", "4" } },
			{ { Values = { 0, 0 }, Kind = "Bars" }, { "0", "1" } },
			{ { Values = { 1, 2 }, Min = 5 }, { "5", "6" } },
			{ { Values = { 8, 9 }, Max = 5 }, { "4", "5" } },
		}
	do
		local plot = newPlot(case[1])
		test.eq(limits(), case[2])
		plot:Destroy()
	end
end)

test.case("a plot's name sums it up", function()
	local gold = ui.state({ 4, 9, 6 })
	local plot = newPlot({ AccessibleName = "Loot", Series = { { Name = "Gold", Values = gold }, { Name = "Gems" } } })
	test.eq(plot.AccessibleName, "Loot: Gold, 3 values from 4 to 9, last 6; Gems, no values")

	gold:set({ 2.5 })
	test.eq(plot.AccessibleName, "Loot: Gold, 2.5; Gems, no values")
end)

test.case("a plot's mistakes name the cure", function()
	for expected, props in
		{
			["takes one of Bars, Lines"] = { Kind = "Pie" },
			["is not below its Max"] = { Min = 1, Max = 1 },
			["series 1 of Plot has no Colour"] = { Series = { { Colour = "#ffffff" } } },
		}
	do
		test.fails(function()
			widgets.Plot(props)
		end, expected)
	end
end)
