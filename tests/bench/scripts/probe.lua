--!strict
-- Measures a client's link to its server. Both run on one machine, so they share os.clock().

local WARM_UP, NEAR = 2, 30
-- The parts of orbits.lua rise at this many metres a second, so a height tells the time.
local RISE = 5

local Up = EventTable("Up", EventTable.ToServer, { { "sent", EventTable.Data } })
local Down = EventTable("Down", EventTable.ToClients, { { "sent", EventTable.Data } })

local probe = {}

-- Where part `index` of orbits.lua is at a time: on a circle of 2 m, at 5 m/s, in a grid 3 m apart.
function probe.orbit(index: number, time: number): Vector
	local angle = 2.5 * time + index
	return Vector3.new(index % 32 * 3 + 2 * math.sin(angle), RISE * time, index // 32 * 3 + 2 * math.cos(angle))
end

-- Returns a function that adds a sample of up to 10,000 units, and one that gives the 99th percentile.
local function newHistogram(): ((sample: number) -> (), () -> number)
	local counts, total, largest = table.create(10000, 0), 0, 1

	local function add(sample: number): ()
		local bin = math.clamp(math.ceil(sample), 1, #counts)
		counts[bin] += 1
		total, largest = total + 1, math.max(largest, bin)
	end

	local function percentile(): number
		local bin, above = largest, 0
		while bin > 1 and above + counts[bin] <= total / 100 do
			bin, above = bin - 1, above + counts[bin]
		end
		return bin
	end

	return add, percentile
end

function probe.serve(): () -> ()
	local add, percentile = newHistogram()
	local firstHeard

	Up.Received:Connect(function(_: number, sent: number): ()
		firstHeard = firstHeard or sent
		if sent > firstHeard + WARM_UP then
			add(1000 * (os.clock() - sent))
		end
	end)

	local function update(): ()
		World.attr.clock, World.attr.time, World.attr.eventUp = os.clock(), game.Time, percentile()
		Down:Push(os.clock())
	end

	update()
	return update
end

function probe.watch(): () -> ()
	local addDelay, delay = newHistogram()
	local addError, drawnError = newHistogram()
	local parts, centre = Tags.Find("Orbiting"), Vector3.new(48, 0, 48)

	Down.Received:Connect(function(sent: number): ()
		if game.Time > WARM_UP then
			addDelay(1000 * (os.clock() - sent))
		end
	end)

	-- The time that is being drawn is taken from the median height of the near parts.
	local function measureDrawing(): ()
		local near, heights = {}, {}
		for _, part in parts do
			local drawn = part.DrawnPosition
			if (drawn * Vector3.new(1, 0, 1) - centre).Magnitude <= NEAR then
				near[part.attr.index] = drawn
				table.insert(heights, drawn.Y)
			end
		end

		table.sort(heights)
		local height = heights[#heights // 2]
		World.Camera.Position = centre + Vector3.new(0, height, 0)

		for index, drawn in if game.Time > WARM_UP then near else {} do
			addError(1000 * (drawn - probe.orbit(index, height / RISE)).Magnitude)
		end
	end

	return function(): ()
		local age, lowest = os.clock() - World.attr.clock, World.attr.time
		for _, part in parts do
			lowest = math.min(lowest, part.Position.Y / RISE)
		end
		if #parts > 0 then
			measureDrawing()
		end

		local oldest = age + World.attr.time - lowest
		Window.Title = `{1000 * age} {1000 * oldest} {delay()} {World.attr.eventUp} {drawnError() / 10}`
		Up:Push(os.clock())
	end
end

return probe
