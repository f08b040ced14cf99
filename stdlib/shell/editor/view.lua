--!strict
-- The size of window that is previewed, and where on the canvas that is drawn.

local shell = require("@shell")
local ui = require("@std/ui")

local MARGIN, LEAST_ZOOM, MOST_ZOOM = 24, 0.05, 16

-- Showing something small does not magnify it past this.
local MOST_ZOOM_TO_SHOW = 4

-- Where the previewed window is put while the 3D view shows, so that none of it is in the way.
local OUT_OF_SIGHT = Vector2.new(-1e6, -1e6)

local own: Vector = select(3, shell.Edited())

local view = {
	SIZES = { own, Vector2.new(1920, 1080), Vector2.new(2560, 1440), Vector2.new(390, 844), Vector2.new(844, 390) },
	NAMES = { `Window, {own.X} × {own.Y}`, "1080p", "1440p", "Phone", "Phone, on its side" },
	chosen = ui.state(1),
	-- Whether the canvas is given over to the 3D world.
	is3D = ui.state(false),
	-- The canvas's own corner in the editor's window, and its size.
	origin = ui.state(Vector2.zero),
	room = ui.state(Vector2.one),
}

-- The manual pan and zoom, or nil while the preview is fitted to the canvas.
local framing = ui.state(nil :: { corner: Vector, zoom: number }?)

view.size = ui.computed(function(): Vector
	return view.SIZES[view.chosen:get()]
end)

view.zoom = ui.computed(function(): number
	local spare, size, chosen = view.room:get() - Vector2.one * 2 * MARGIN, view.size:get(), framing:get()
	return if chosen then chosen.zoom else math.max(math.min(spare.X / size.X, spare.Y / size.Y), LEAST_ZOOM)
end)

-- The preview's corner on the canvas. Reading it also passes the view to the engine, so that later
-- measurements use this view.
view.corner = ui.computed(function(): Vector
	local chosen = framing:get()
	local corner =
		vector.floor(if chosen then chosen.corner else (view.room:get() - view.size:get() * view.zoom:get()) / 2)

	shell.Frame(view.size:get(), if view.is3D:get() then OUT_OF_SIGHT else view.origin:get() + corner, view.zoom:get())
	return corner
end)

-- Converts a point from the previewed window to the canvas node.
function view.place(point: Vector): Vector
	return view.corner:get() + point * view.zoom:get()
end

-- The pointer, in the previewed window.
function view.pointer(): Vector
	return (Input.Pointer - view.origin:get() - view.corner:get()) / view.zoom:get()
end

function view.fit(): ()
	framing:set(nil)
end

function view.pan(by: Vector): ()
	local chosen = framing:get()
	framing:set({ corner = (if chosen then chosen.corner else view.corner:get()) + by, zoom = view.zoom:get() })
end

-- Zooms about a point of the canvas node, by default its centre.
function view.zoomTo(wanted: number, about: Vector?): ()
	local zoom, centre = math.clamp(wanted, LEAST_ZOOM, MOST_ZOOM), about or view.room:get() / 2
	framing:set({ corner = centre - (centre - view.corner:get()) * zoom / view.zoom:get(), zoom = zoom })
end

-- Centres a rectangle of the previewed window, or beyond it, with room round it for handles.
function view.show(rect: Rect): ()
	local spare, size = view.room:get() - Vector2.one * 4 * MARGIN, vector.max(rect.Max - rect.Min, Vector2.one)
	local zoom = math.clamp(math.min(spare.X / size.X, spare.Y / size.Y), LEAST_ZOOM, MOST_ZOOM_TO_SHOW)

	framing:set({ corner = (view.room:get() - (rect.Min + rect.Max) * zoom) / 2, zoom = zoom })
end

-- The point of the previewed window, or beyond it, that is in the middle of the canvas.
function view.middle(): Vector
	return (view.room:get() / 2 - view.corner:get()) / view.zoom:get()
end

ui.watch(view.chosen, view.fit)

return view
