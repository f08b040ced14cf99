--!strict
-- The outlines of the 2D world's colliders and solid tiles, in the window's units.

local shell = require("@shell")
local ui = require("@std/ui")

-- A tool's own UI has the usual limit on nodes.
local MOST_LINES = 2000
local COLOR = "#5ef0c8"

type Outlines = { { Entity: number, Points: { Vector } } }

local function isSame(old: { Vector }?, new: { Vector }): boolean
	if not old or #old ~= #new then
		return false
	end

	for index, point in new do
		if old[index] ~= point then
			return false
		end
	end
	return true
end

-- The outlines are found again whenever a state that `areWanted` reads changes.
return function(areWanted: () -> boolean): Entity
	local layer, lines, drawn = ui.Part({ Name = "Collider lines", Size = UDim2.new() }), {}, {}

	local function find(): Outlines
		return if areWanted() then shell.Colliders() else {}
	end

	ui.watch(find, function(outlines: Outlines): ()
		local count = math.min(#outlines, MOST_LINES)

		-- While one sprite moves, the lines of all else stay as they are.
		for index = 1, count do
			local points = outlines[index].Points
			lines[index] = lines[index]
				or ui.Part({ Parent = layer, Size = UDim2.new(), LineWidth = 1, LineColor3 = COLOR })

			if not isSame(drawn[index], points) then
				lines[index].Points, drawn[index] = points, points
			end
		end

		for index = #lines, count + 1, -1 do
			lines[index]:Destroy()
			lines[index], drawn[index] = nil, nil
		end
	end, layer)
	return layer
end
