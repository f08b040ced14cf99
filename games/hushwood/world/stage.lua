--!strict
-- The layers of the 2D world, and the camera over them. The game measures in tiles, and sprites in texels.

local sheets = require("./sheets")

type Layers = { ground: Entity, figures: Entity, veil: Entity, lights: Entity }

local TILE = 16

local stage = { TILE = TILE, layers = {} :: Layers }
local root = Instance.new("Sprite", World2D)
local camera = World2D.Camera
camera.DesignSize = Vector2.new(1280, 720) / 3

-- Only walls stop a body.
Physics.SetCollisionRule("Bodies", "Bodies", false)

function stage.add(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local entity = Instance.new(prefab, parent)
	for name, value in properties do
		(entity :: any)[name] = value
	end

	return entity
end

-- Destroys all that is on the stage, and makes it `size` tiles large.
function stage.reset(size: Vector): ()
	root:Destroy()
	root = Instance.new("Sprite", World2D)

	stage.layers = {
		ground = stage.add("Sprite", root, { ResampleMode = "Pixelated" }),
		figures = stage.add("Sprite", root, { ResampleMode = "Pixelated", YSort = true }),
		veil = stage.add("Sprite", root, { BlendMode = "Multiply" }),
		lights = stage.add("Sprite", root, {}),
	}
	camera.Bounds = Rect.new(0, 0, size.X * TILE, size.Y * TILE)
end

-- A picture whose feet are at `position`.
function stage.figure(sheet: sheets.Sheet, cell: number, position: Vector, parent: Entity?): Entity
	local sprite = Instance.new("Sprite", parent or stage.layers.figures)
	sprite.Image, sprite.Cell = sheet.image, cell
	sprite.Position, sprite.AnchorPoint = position * TILE, Vector2.new(0.5, 1 - 4 / sheet.size.Y)

	return sprite
end

-- Feet that walk, for a figure to stand on. Being round, they slip past corners.
function stage.body(name: string, position: Vector): Entity
	return stage.add("Sprite", stage.layers.figures, {
		Name = name,
		Position = position * TILE,
		Collider = "Circle",
		ColliderSize = Vector2.new(9, 9),
		CollisionGroup = "Bodies",
		MaxSlopeAngle = 0,
	})
end

-- Slides a body along the walls, and returns where it ends.
function stage.walk(body: Entity, step: Vector): Vector
	body:Move(step * TILE)

	return body.Position / TILE
end

function stage.lookAt(position: Vector): ()
	camera.Subject, camera.Position = nil, position * TILE
end

function stage.shake(texels: number): ()
	camera:Shake(texels, texels / 10)
end

return stage
