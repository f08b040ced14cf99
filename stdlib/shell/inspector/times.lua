--!strict
-- What the game's recent frames cost, and the state of its link to the server.

local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")

local FRAMES, GRAPH_HEIGHT = 120, 80
local TIMES = { "Script", "Rebuild", "Layout", "Hit", "Batch" }
local COUNTS = { "NodesRebuilt", "NodesLaidOut", "NodesPainted", "DrawCalls", "BytesReceived" }
local LINK = {
	{ name = "Ping", key = "PingMs", pattern = "%.0f ms" },
	{ name = "Loss", key = "LossPercent", pattern = "%.1f%%" },
	{ name = "Bytes in", key = "BytesIn", pattern = "%.0f/s" },
	{ name = "Bytes out", key = "BytesOut", pattern = "%.0f/s" },
}

local function newRow(name: string, cells: { Bindable<string> }): Entity
	local row =
		kit.row({ Name = name, Size = UDim2.fromOffset(0, 20), kit.text("Caption", name, { SizeModeX = "Grow" }) })

	for _, text in cells do
		kit.text("RowText", text, { Parent = row, MinSize = Vector2.new(72, 0), TextXAlignment = "Right" })
	end
	return row
end

-- Builds the timings page, which is redrawn whenever `tick` changes.
return function(tick: Readable<number>): Entity
	local history: { { [string]: number } } = {}

	local function cellsOf(key: string, pattern: string): { Bindable<string> }
		local summary = ui.computed(function(): { number }
			local sum, most = 0, 0
			tick:get()

			for _, frame in history do
				sum, most = sum + frame[key], math.max(most, frame[key])
			end
			return { sum / math.max(#history, 1), most }
		end)

		local cells = {}
		for index = 1, 2 do
			cells[index] = function(): string
				return string.format(pattern, summary:get()[index])
			end
		end
		return cells
	end

	local rows = { newRow(`Last {FRAMES} frames`, { "mean", "most" }) }
	for _, name in TIMES do
		table.insert(rows, newRow(name, cellsOf(name .. "Ms", "%.3f ms")))
	end
	table.insert(rows, newRow("All", cellsOf("AllMs", "%.3f ms")))
	for _, name in COUNTS do
		table.insert(rows, newRow(name, cellsOf(name, "%.0f")))
	end
	for _, row in LINK do
		table.insert(rows, newRow(row.name, cellsOf(row.key, row.pattern)))
	end

	local function ofServer(key: string, pattern: string): () -> string
		return function(): string
			tick:get()
			return string.format(pattern, (shell.Costs() :: any)[key])
		end
	end

	table.insert(rows, newRow("Server tick", { ofServer("TickMs", "%.3f ms"), ofServer("LongestTickMs", "%.3f ms") }))
	table.insert(rows, newRow("Ticks a second", { ofServer("TickRate", "%.0f"), "" }))

	local graph = ui.Part({
		Style = "Well",
		Size = UDim2.fromOffset(0, GRAPH_HEIGHT),
		SizeModeX = "Grow",
		LineColor3 = kit.ACCENT,
		LineWidth = 1.5,
	})
	ui.watch(tick, function(): ()
		local points, most, width = {}, 1, graph.AbsoluteSize.X - 8

		for _, frame in history do
			most = math.max(most, frame.AllMs)
		end
		for index, frame in history do
			points[index] =
				Vector2.new(4 + width * index / FRAMES, GRAPH_HEIGHT - 4 - (GRAPH_HEIGHT - 8) * frame.AllMs / most)
		end
		graph.Points = points
	end, graph)

	kit.every(0, graph, function(): ()
		local frame = shell.Profile()
		frame.AllMs, frame.PingMs, frame.LossPercent = 0, frame.Ping * 1000, frame.Loss * 100
		for _, name in TIMES do
			frame.AllMs += frame[name .. "Ms"]
		end

		table.insert(history, frame)
		if #history > FRAMES then
			table.remove(history, 1)
		end
	end)

	return ui.Column({ SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 2, graph, rows })
end
