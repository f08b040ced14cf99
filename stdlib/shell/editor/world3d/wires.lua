--!strict
-- Lines in the 3D world, drawn over the picture.

local camera = require("./camera")
local shell = require("@shell")
local space3 = require("./space3")
local ui = require("@std/ui")
local view = require("../view")

export type Wire = { points: { Vector }, color: string, width: number, transparency: number? }

local NEAR = 0.05

-- The inward normals, in the camera's space, of a pyramid a little wider than any window's view. Cutting lines to it
-- keeps their ends from being projected to huge coordinates.
local SIDES = { Vector3.new(1, 0, -3), Vector3.new(-1, 0, -3), Vector3.new(0, 1, -1), Vector3.new(0, -1, -1) }

local wires = {}

-- The shares of the way between two points of the camera's space at which a line comes into view and leaves it.
local function clip(from: Vector, to: Vector): (number, number)
	local first, last = 0, 1

	local function keepPositive(start: number, finish: number): ()
		if start < 0 and finish < 0 then
			last = -1
		elseif start < 0 then
			first = math.max(first, start / (start - finish))
		elseif finish < 0 then
			last = math.min(last, start / (start - finish))
		end
	end

	keepPositive(-from.Z - NEAR, -to.Z - NEAR)
	for _, side in SIDES do
		keepPositive(vector.dot(from, side), vector.dot(to, side))
	end
	return first, last
end

-- The stretches of a line of the world that are in view, as points of the window.
function wires.project(points: { Vector }): { { Vector } }
	local eye, runs, isJoined = camera.space:get(), {} :: { { Vector } }, false

	for index = 2, #points do
		local from, to = points[index - 1], points[index]
		local first, last = clip(space3.locate(eye, from), space3.locate(eye, to))
		local start = if first < last then shell.Project(from + (to - from) * first) else nil
		local finish = start and shell.Project(from + (to - from) * last)

		if start and finish then
			if not isJoined then
				table.insert(runs, { start })
			end
			table.insert(runs[#runs], finish)
		end
		isJoined = finish ~= nil and last == 1
	end
	return runs
end

-- A node that draws what `list` returns, again whenever the camera moves or a state that it reads changes.
function wires.layer(name: string, list: () -> { Wire }): Entity
	local lines: { Entity } = {}
	local layer = ui.Part({
		Name = name,
		Size = UDim2.new(),
		Position = function(): Vector
			return -view.origin:get()
		end,
	})

	local function find(): { Wire }
		local found = {}
		if not view.is3D:get() then
			return found
		end

		camera.track()
		for _, wire in list() do
			for _, run in wires.project(wire.points) do
				table.insert(
					found,
					{ points = run, color = wire.color, width = wire.width, transparency = wire.transparency }
				)
			end
		end
		return found
	end

	ui.watch(find, function(found: { Wire }): ()
		for index, wire in found do
			local line: any = lines[index] or ui.Part({ Parent = layer, Size = UDim2.new() })

			lines[index] = line
			line.Points, line.LineColor3 = wire.points, Color3.fromHex(wire.color)
			line.LineWidth, line.LineTransparency = wire.width, wire.transparency or 0
		end

		for index = #lines, #found + 1, -1 do
			(table.remove(lines, index) :: Entity):Destroy()
		end
	end, layer)
	return layer
end

return wires
