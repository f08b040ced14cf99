--!strict
-- What is drawn on top takes the pointer, and one translucent shape has one shade.

local drive = require("./drive")
local shapes = require("@std/shapes")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

test.case("every corner of a window's grip resizes it, over both scroll bars", function(): ()
	local window = widgets.Window({ Parent = screen, ui.Frame({ Size = Vector2.new(2000, 2000) }) })
	local grip, content = test.find("Grip"), test.find("Content")

	for _, corner in { Vector2.new(3, 3), Vector2.new(13, 3), Vector2.new(3, 13), Vector2.new(13, 13) } do
		local from, before = grip.AbsolutePosition + corner, window.AbsoluteSize
		drive.drag(from, from + Vector2.new(30, 20))
		test.eq({ window.AbsoluteSize - before, content.CanvasPosition }, { Vector2.new(30, 20), Vector2.zero })
	end
end)

test.case("a translucent arc has one shade all the way round", function(): ()
	local centre = Vector2.new(100, 100)
	ui.Frame({
		ui.anchor("Fill"),
		Parent = screen,
		BackgroundColor3 = "#000000",
		shapes.Arc({ Center = centre, Radius = 60, Width = 20, Transparency = 0.75 }),
	})

	for degrees = 0, 359, 9 do
		local point = centre + Vector2.new(math.sin(math.rad(degrees)), -math.cos(math.rad(degrees))) * 60
		test.near(test.pixel(point.X // 1, point.Y // 1).R, 0.25, 0.02)
	end
end)

test.case("a translucent polyline has the same shade at a joint as between joints", function(): ()
	local points = { Vector2.new(20, 20), Vector2.new(100, 20), Vector2.new(100, 100) }
	ui.Frame({
		ui.anchor("Fill"),
		Parent = screen,
		BackgroundColor3 = "#000000",
		shapes.Polyline({ Points = points, Width = 12, Transparency = 0.75 }),
	})

	for _, point in { Vector2.new(60, 20), Vector2.new(100, 20), Vector2.new(97, 23), Vector2.new(102, 17) } do
		test.near(test.pixel(point.X, point.Y).R, 0.25, 0.02)
	end
end)
