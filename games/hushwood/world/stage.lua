--!strict
-- The nodes that the world is drawn on, and the camera over them.

local sheets = require("./sheets")
local ui = require("@std/ui")

type Layers = { ground: Entity, figures: Entity, lights: Entity, veil: Entity }

local TEXEL = 3
local TILE = 16 * TEXEL
local CENTRE = Vector2.new(0.5, 0.5)

local stage = { TEXEL = TEXEL, TILE = TILE, layers = {} :: Layers }

local root = ui.ScreenGui({ Name = "Stage", Parent = game.Overlay, ZIndex = 1, DesignSize = Vector2.new(1280, 720) })
local world: Entity = ui.Part({ Parent = root })
local extent, focus, tremor = Vector2.zero, Vector2.zero, 0

local function toPixels(position: Vector): Vector
	return Vector2.new(math.round(position.X * TILE), math.round(position.Y * TILE))
end

-- Destroys all that is on the stage, and makes it `size` tiles large.
function stage.reset(size: Vector): ()
	world:Destroy()
	extent = size * TILE
	world = ui.Part({ Name = "Map", Parent = root, Size = extent, ClipsDescendants = true })

	for _, name in { "ground", "figures", "veil", "lights" } do
		stage.layers[name] = ui.Part({ Name = name, Parent = world, Size = extent })
	end
end

function stage.move(node: Entity, position: Vector): ()
	node.Offset = toPixels(position)
end

-- Also draws it in front of whatever stands further up the map.
function stage.stand(node: Entity, position: Vector): ()
	node.Offset, node.ZIndex = toPixels(position), position.Y * 8 // 1
end

-- A picture whose middle is at `position`.
function stage.decal(layer: Entity, sheet: sheets.Sheet, cell: number, position: Vector): Entity
	local node = Instance.new("ImageLabel", layer)
	node.Image, node.Cell, node.ResampleMode = sheet.image, cell, "Pixelated"
	node.Size, node.AnchorPoint = sheet.size * TEXEL, CENTRE
	stage.move(node, position)

	return node
end

-- A picture whose feet are at `position`.
function stage.figure(sheet: sheets.Sheet, cell: number, position: Vector): Entity
	local node = stage.decal(stage.layers.figures, sheet, cell, position)
	node.AnchorPoint = Vector2.new(0.5, 1 - 4 / sheet.size.Y)
	stage.stand(node, position)

	return node
end

function stage.lookAt(position: Vector): ()
	focus = toPixels(position)
end

function stage.shake(pixels: number): ()
	tremor = pixels
end

-- Keeps the view inside the map, or centres a map that is smaller than the view.
local function scroll(view: number, length: number, target: number): number
	return math.round(if length < view then (view - length) / 2 else math.clamp(view / 2 - target, view - length, 0))
end

function stage.update(dt: number): ()
	local view = root.AbsoluteSize
	tremor = math.max(tremor - 30 * dt, 0)

	world.Offset = Vector2.new(
		scroll(view.X, extent.X, focus.X),
		scroll(view.Y, extent.Y, focus.Y + tremor * math.sin(game.Time * 70))
	)
end

return stage
