--!strict
-- A chart and a dial, of lines and circles that are bound to the time.

local shapes = require("@std/shapes")
local ui = require("@std/ui")

local BLUE, GOLD, GREY = "#7ca4ff", "#ffc66d", "#3d4358"
local MIDDLE = Vector2.new(130, 130)

local time = ui.state(0)

local function pointAt(x: number): Vector
	local phase = x / 40 + time:get() * 2
	return Vector2.new(x, 130 - 70 * math.sin(phase) * math.cos(phase / 3))
end

local chart = ui.Part({
	Size = UDim2.fromOffset(440, 260),
	shapes.Line({ From = Vector2.new(0, 130), To = Vector2.new(440, 130), Color = GREY }),
	shapes.Polyline({
		Color = BLUE,
		Width = 3,
		Points = function(): { Vector }
			local points = {}
			for x = 0, 440, 5 do
				table.insert(points, pointAt(x))
			end
			return points
		end,
	}),
	shapes.Circle({
		Radius = 7,
		Color = GOLD,
		Center = function(): Vector
			return pointAt(440)
		end,
	}),
})

local angle = ui.computed(function(): number
	return time:get() * 90 % 360
end)

local dial = ui.Part({
	Size = UDim2.fromOffset(260, 260),
	shapes.Circle({ Center = MIDDLE, Radius = 117, Width = 14, Color = GREY }),
	shapes.Arc({ Center = MIDDLE, Radius = 110, Width = 14, Color = BLUE, To = angle }),
	shapes.Line({
		Name = "Hand",
		From = MIDDLE,
		Width = 5,
		Color = GOLD,
		To = function(): Vector
			local radians = math.rad(angle:get())
			return MIDDLE + Vector2.new(math.sin(radians), -math.cos(radians)) * 84
		end,
	}),
})

ui.Frame({
	ui.anchor("Fill"),
	Parent = screen,
	Style = "Backdrop",
	ui.Row({ ui.anchor("Center"), Style = "Panel", Spacing = 48, chart, dial }),
})

function Update(): ()
	time:set(game.Time)
end
