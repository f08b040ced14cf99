local build = require("./build")

local function work()
	test.step()
	local frame = Profiler.Frame()
	return { rebuilt = frame.NodesRebuilt, laidOut = frame.NodesLaidOut, painted = frame.NodesPainted }
end

-- Ten rows of ten plates, at rest.
local function board()
	local column = build.sized(nil, 500, 500, { Axis = "Vertical" })
	local plates = {}
	for _ = 1, 10 do
		local row = build.sized(column, 500, 20, { Axis = "Horizontal" })
		for _ = 1, 10 do
			table.insert(plates, build.new("Frame", row, { Size = UDim2.fromOffset(20, 20) }))
		end
	end
	test.step()
	return column, plates
end

test.case("an idle frame runs no pass and receives nothing", function()
	board()
	test.move(5, 5)
	test.eq(work(), { rebuilt = 0, laidOut = 0, painted = 0 })

	local frame = Profiler.Frame()
	test.eq({ frame.RebuildMs, frame.LayoutMs, frame.HitMs, frame.BatchMs, frame.BytesReceived }, { 0, 0, 0, 0, 0 })
end)

test.case("a colour change paints one node and lays out none", function()
	local _, plates = board()
	plates[55].BackgroundColor3 = "#123456"
	test.eq(work(), { rebuilt = 0, laidOut = 0, painted = 1 })
end)

test.case("writing the value that a property has costs nothing", function()
	local _, plates = board()
	plates[55].Size = plates[55].Size
	test.eq(work(), { rebuilt = 0, laidOut = 0, painted = 0 })
end)

test.case("a size change lays out only the plates that it pushes", function()
	local _, plates = board()
	plates[58].Size = UDim2.fromOffset(30, 20)
	test.eq(work(), { rebuilt = 0, laidOut = 3, painted = 3 })
end)

test.case("moving, turning or scrolling a subtree lays out nothing inside it", function()
	local column = board()
	column.Position = UDim2.fromOffset(10, 10)
	test.eq(work().laidOut, 1)
	column.Rotation = 10
	test.eq(work().laidOut, 0)

	column.CanvasSize = UDim2.fromOffset(0, 2000)
	test.step()
	column.CanvasPosition = Vector2.new(0, 30)
	test.eq(work().laidOut, 0)
end)

test.case("a hidden subtree takes no time", function()
	local column, plates = board()
	column.Visible = false
	test.step()
	plates[1].Size, plates[2].Text = UDim2.new(), "unseen"
	test.eq(work(), { rebuilt = 0, laidOut = 0, painted = 0 })
end)

test.case("appending rows while reading each one's place is linear", function()
	local list = build.part(nil, { Axis = "Vertical", SizeModeX = "Fit", SizeModeY = "Fit" })
	for index = 1, 8000 do
		test.eq(build.sized(list, 10, 2, { LayoutOrder = index }).AbsolutePosition.Y, 2 * (index - 1))
	end

	local done = work()
	assert(done.rebuilt <= 8001 and done.laidOut <= 3 * 8000, `rebuilt {done.rebuilt}, laid out {done.laidOut}`)
end)

test.case("plates, text and small images share one draw call", function()
	local _, plates = board()
	plates[1].Text, plates[2].Image, plates[3].ClipsDescendants = "Hi", "assets/quarters.png", true
	test.step()
	test.eq(Profiler.Frame().DrawCalls, 1)
end)

for name, settings in
	{
		["wraps"] = { Axis = "Horizontal", Wrap = true, SizeModeY = "Fit" },
		["fills from its end"] = { Axis = "Vertical", Justify = "End" },
	}
do
	test.case(`appending to a list that {name}, reading each size, is linear`, function()
		local list = build.sized(nil, 100, 100, settings)
		for _ = 1, 4000 do
			test.eq(build.sized(list, 20, 10).AbsoluteSize.X, 20)
		end

		local laidOut = work().laidOut
		assert(laidOut <= 20 * 4000, `laid out {laidOut}`)
	end)
end

test.case("scrolling paints only the rows that are in sight", function()
	local list = build.new("ScrollingFrame", nil, { Size = UDim2.fromOffset(200, 200), Axis = "Vertical" })
	for _ = 1, 1000 do
		build.new("TextLabel", build.sized(list, 200, 20), { Text = "A row" })
	end
	test.step()

	list.CanvasPosition = Vector2.new(0, 5000)
	local painted = work().painted
	assert(painted >= 20 and painted <= 40, `painted {painted}`)
end)
