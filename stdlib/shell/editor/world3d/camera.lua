--!strict
-- The editor's own 3D camera. Points are in the real window unless they are in the world.

local shell = require("@shell")
local space3 = require("./space3")
local ui = require("@std/ui")
local view = require("../view")

local MOST_PITCH = 89.5
-- The tangent of half the field of view.
local SPREAD = math.tan(math.rad(35))
local LEAST_RADIUS = 1.5

export type Placement = { position: Vector, yaw: number, pitch: number }

local placement = ui.state({ position = Vector3.zero, yaw = 0, pitch = 0 } :: Placement)

local camera = {
	START = { position = Vector3.new(6, 7, 10), yaw = 30, pitch = -30 } :: Placement,
	-- How far away the thing last looked at is, for when there is nothing under the pointer to measure by.
	reach = 12,
}

local function spaceOf(placed: Placement): space3.Space
	local pitched = space3.turned(space3.WORLD, Vector3.zero, space3.WORLD.X, placed.pitch)
	return space3.at(space3.turned(pitched, Vector3.zero, space3.WORLD.Y, placed.yaw), placed.position)
end

-- The camera looks along its -Z.
camera.space = ui.computed(function(): space3.Space
	return spaceOf(placement:get())
end)

function camera.placement(): Placement
	return placement:get()
end

-- Puts the engine's camera at a placement, by default this camera's own.
function camera.aim(given: Placement?): ()
	local placed = given or placement:get()
	shell.PlaceCamera(placed.position, Vector3.new(placed.pitch, placed.yaw, 0))
end

function camera.place(placed: Placement): ()
	camera.aim(placed)
	placement:set(placed)
end

function camera.move(by: Vector): ()
	local old = placement:get()
	camera.place({ position = old.position + by, yaw = old.yaw, pitch = old.pitch })
end

-- Turns right and down by degrees, about a point of the world that keeps its place in the picture.
function camera.turn(by: Vector, pivot: Vector): ()
	local old = placement:get()
	local new =
		{ position = pivot, yaw = old.yaw - by.X, pitch = math.clamp(old.pitch - by.Y, -MOST_PITCH, MOST_PITCH) }

	new.position = pivot - space3.outwards(spaceOf(new), space3.locate(spaceOf(old), pivot))
	camera.place(new)
end

function camera.middle(): Vector
	return view.origin:get() + view.room:get() / 2
end

-- How many metres a pixel covers at a point of the world.
function camera.pixelAt(point: Vector): number
	local depth = -space3.locate(camera.space:get(), point).Z
	return math.max(depth, 0.01) * 2 * SPREAD / (view.origin:get().Y + view.room:get().Y)
end

-- The point of the world that is under a point of the window, on a surface if there is one.
function camera.pointUnder(point: Vector): Vector
	local origin, direction = shell.Ray(point)
	return shell.SurfaceAt(point) or origin + direction * camera.reach
end

-- Moves, without turning, to where a box of the world fills the canvas.
function camera.show(box: space3.Box): ()
	local room, centre = view.room:get(), (box.min + box.max) / 2
	local slope = SPREAD * math.min(room.X, room.Y) / (view.origin:get().Y + room.Y)
	local radius = math.max((box.max - box.min).Magnitude / 2, LEAST_RADIUS)

	camera.reach = radius / math.sin(math.atan(slope))
	local _, direction = shell.Ray(camera.middle())
	camera.move(centre - direction * camera.reach - placement:get().position)
end

-- Makes the computed value that calls it run again whenever the picture moves.
function camera.track(): ()
	placement:get()
	view.origin:get()
	view.room:get()
end

return camera
