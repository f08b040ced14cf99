--!strict
-- The file's part of the 2D world: which nodes are in it, and where they are on the canvas.
--
-- The world's pixels are those of the previewed window, with (0, 0) at its corner.

local document = require("./document")
local shell = require("@shell")
local space = require("../space")
local ui = require("@std/ui")
local view = require("./view")

local MOST_MARKERS = 256

local world = {
	-- Half the width of the marker of a sprite that has no size, in the editor's own pixels.
	MARKER_RADIUS = 9,
}

local function findRoot(): number?
	for _, id in shell.Tops() do
		if (shell.Describe(id) :: shell.Description).Prefab == "World2D" then
			return id
		end
	end
	return nil
end

local ROOT = findRoot()

-- The sprites in file order, and the kind of each sprite and folder by its path. An emitter under a UI
-- node or a part is not among them.
local contents = ui.computed(function(): { sprites: { document.Node }, kinds: { [string]: string } }
	local sprites, kinds = {}, {}

	local function add(node: document.Node): ()
		local kind = document.kindOf(node)

		if kind == "Sprite" or kind == "Container" then
			kinds[node.path] = kind
			if kind == "Sprite" then
				table.insert(sprites, node)
			end

			for _, child in node.children do
				add(child)
			end
		end
	end

	local file = document.tree:get().byPath[""]
	if file and ROOT and #(shell.Children(ROOT) :: { number }) > 0 then
		for _, top in file.children do
			if shell.Parent(top.id) == ROOT then
				add(top)
			end
		end
	end
	return { sprites = sprites, kinds = kinds }
end)

world.hasSprites = ui.computed(function(): boolean
	return next(contents:get().kinds) ~= nil
end)

function world.sprites(): { document.Node }
	return contents:get().sprites
end

-- Whether a node is a sprite or a folder of the world.
function world.has(node: document.Node): boolean
	return contents:get().kinds[node.path] ~= nil
end

function world.isSprite(node: document.Node): boolean
	return contents:get().kinds[node.path] == "Sprite"
end

-- The nearest sprite among a node and its ancestors.
function world.spriteAtOrAbove(start: document.Node?): document.Node?
	local node = start
	while node and not world.isSprite(node) do
		node = node.parent
	end
	return node
end

-- Where a sprite is on the canvas, or nil for any other node.
function world.geometry(node: document.Node): shell.SpriteGeometry?
	if not world.isSprite(node) then
		return nil
	end

	local corner, zoom = view.origin:get() + view.corner:get(), view.zoom:get()
	local function onCanvas(real: space.Space): space.Space
		return { Origin = (real.Origin - corner) / zoom, X = real.X / zoom, Y = real.Y / zoom }
	end

	local real = shell.SpriteGeometry(node.id)
	return real and { Extent = real.Extent, Own = onCanvas(real.Own), Parent = onCanvas(real.Parent) }
end

function world.isSizeless(geometry: shell.SpriteGeometry): boolean
	local size = geometry.Extent.Max - geometry.Extent.Min
	return size.X == 0 or size.Y == 0
end

-- The closed outline of a sprite on the canvas, or of the point at which a joint holds one.
function world.outline(node: document.Node): { Vector }
	local geometry, radius = world.geometry(node), world.MARKER_RADIUS / view.zoom:get()
	if geometry then
		return if world.isSizeless(geometry)
			then space.diamond(geometry.Own.Origin, radius * 2)
			else space.outline(geometry.Own, geometry.Extent)
	end

	local holder = node.parent and world.geometry(node.parent)
	if holder and document.kindOf(node) == "Joint" then
		return space.diamond(space.place(holder.Own, shell.Get(node.id, "Anchor")), radius)
	end
	return {}
end

-- A camera with a subject is always on top of it, where a marker would only be in the way.
local function needsMarker(node: document.Node): boolean
	local real = shell.SpriteGeometry(node.id)
	return real ~= nil and world.isSizeless(real) and shell.Get(node.id, "Subject") == nil
end

-- The paths of the sprites that have no size, and are seen and grabbed by a marker.
world.marked = ui.computed(function(): { string }
	local paths = {}
	document.nodes:get()

	for _, node in world.sprites() do
		if node.needsMarker == nil then
			node.needsMarker = needsMarker(node)
		end
		if node.needsMarker and #paths < MOST_MARKERS then
			table.insert(paths, node.path)
		end
	end
	return paths
end)

-- The IDs of the sprites that are drawn at a point of the canvas, topmost first.
function world.spritesAt(point: Vector): { number }
	return if world.hasSprites:get() then shell.SpritesAt(view.origin:get() + view.place(point)) else {}
end

-- The sprites whose markers are at a point of the canvas, topmost first.
function world.markedAt(point: Vector): { document.Node }
	local found = {}

	for _, path in world.marked:get() do
		local node = document.nodes:get()[path]
		local geometry = world.geometry(node)

		if geometry and (geometry.Own.Origin - point).Magnitude * view.zoom:get() <= world.MARKER_RADIUS + 1 then
			table.insert(found, 1, node)
		end
	end
	return found
end

return world
