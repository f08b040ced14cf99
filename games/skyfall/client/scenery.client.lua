--!strict
-- The sky, islands, trees and clouds. None of it is solid, so each client makes its own.

local places = require("../places")
local ui = require("@std/ui")

local ISLETS = {
	{ top = Vector3.new(-20, -3, -9), width = 7 },
	{ top = Vector3.new(20, -4, -6), width = 7.5 },
	{ top = Vector3.new(-31, -1, -36), width = 9 },
	{ top = Vector3.new(30, -5, -34), width = 9 },
}
local CLOUDS, FLOWERS = 34, 24
local PETALS = { "#ffffff", "#ffc4dc", "#fff2a8" }
-- A sunflower's angle spreads things evenly, and alike on every client.
local SPIRAL = 2.4

local function place(mesh: string, position: Vector, size: Vector): Entity
	return ui.Part({
		Parent = World,
		Mesh = `assets/meshes/{mesh}.glb`,
		Position = position,
		Size = size,
		CanCollide = false,
	})
end

local function float(position: Vector, size: Vector): ()
	-- Pure white burns out in the sun, and loses its shape.
	place("cloud", position, size).Color = "#eef0ff"
end

local function plant(mesh: string, foot: Vector, height: number): ()
	local shape = if mesh == "pine" then Vector3.new(0.6, 1, 0.6) else Vector3.new(0.88, 1, 0.62)
	place(mesh, foot + Vector3.new(0, height / 2, 0), shape * height)
end

-- Trees stand round the rim, at so many degrees from the far side.
local function raise(top: Vector, width: number, treeAngles: { number }): ()
	local depth = width * 0.6
	place("island", top - Vector3.new(0, depth / 2, 0), Vector3.new(width * 1.05, depth, width * 1.05))

	for index, degrees in treeAngles do
		local angle = math.rad(degrees)
		local foot = top + Vector3.new(math.sin(angle), 0, -math.cos(angle)) * (width / 2 - 1.1)
		plant(if index % 2 == 0 then "blossom" else "pine", foot, 3 + index % 3 * 0.5)
	end
end

World.SkyColor, World.HorizonColor = "#3f9bff", "#ffe3ee"

raise(places.LOBBY, places.LOBBY_WIDTH, { -72, -95, -120, 95, 72, 120 })
raise(places.GALLERY, places.GALLERY_WIDTH, { -75, -50, -25, 25, 50, 75 })
for _, islet in ISLETS do
	raise(islet.top, islet.width, { -60, 10, 80 })
end

for index = 1, FLOWERS do
	local angle, distance = index * SPIRAL, 2.5 + index / FLOWERS * 4.3
	for _, top in { places.LOBBY, places.GALLERY } do
		local foot = top + Vector3.new(math.sin(angle) * distance, 0.05, math.cos(angle) * distance)
		place("flower", foot, Vector3.new(0.42, 0.07, 0.42)).Color = PETALS[index % #PETALS + 1]
	end
end

place("rainbow", places.GALLERY + Vector3.new(0, 2, -12), Vector3.new(30, 15, 0.1))
for _, side in { -1, 1 } do
	float(places.GALLERY + Vector3.new(side * 13.5, -5, -11), Vector3.new(11, 4.5, 5))
end

for index = 1, CLOUDS do
	local angle, distance = index * SPIRAL, 20 + index * 2.2
	local position = Vector3.new(math.sin(angle) * distance, -14 - index * 5 % 12, math.cos(angle) * distance - 30)
	float(position, Vector3.new(2.4, 0.85, 1.2) * (5 + index * 3 % 5))
end
