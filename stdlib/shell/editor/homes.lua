--!strict
-- Where a new node belongs: with the UI, in the 2D world, or on a sprite.

local document = require("./document")
local ron = require("./ron")
local world = require("./world")

local KINDS = {
	Sprite = "Sprite",
	TileMap = "Sprite",
	ParticleEmitter = "Sprite",
	Camera2D = "Sprite",
	Weld = "Joint",
	Hinge = "Joint",
	SliderJoint = "Joint",
	BallJoint = "Joint",
	Rope = "Joint",
}

-- The prefabs that go on the sprite at hand, and so follow it.
local RIDERS = { ParticleEmitter = true, Camera2D = true }

-- The prefabs that may go inside either a node or a sprite.
local AT_HOME_IN_BOTH = { ParticleEmitter = true, BillboardGui = true, Folder = true, Part = true }

local OF_WORLD_3D =
	{ Group = true, Character = true, SpawnLocation = true, PointLight = true, SpotLight = true, Camera = true }

local homes = {}

-- Whether a built-in prefab can only be in the 3D world.
function homes.isOfWorld3D(base: string): boolean
	return OF_WORLD_3D[base] == true
end

-- "Sprite" or "Joint" for such a built-in prefab, and nil for any other.
function homes.kindOf(base: string): string?
	return KINDS[base]
end

-- A prefab's file has one top node, which all else must go inside.
function homes.prefabTop(): document.Node?
	return if string.find(document.path:get(), "^prefabs/") then document.nodes:get()["1"] else nil
end

function homes.isSpritePrefab(): boolean
	local top = if world.hasSprites:get() then homes.prefabTop() else nil
	return top ~= nil and world.has(top)
end

local function holdsNodes(node: document.Node): boolean
	local components = document.componentsOf(node)
	local isLeaf = components.UITextSource
		or components.UIImage
		or components.UIToggle
		or components.UISlider
		or components.UIProgressBar
	return not world.has(node) and (#node.children > 0 or components.UIRect and not isLeaf)
end

local function isPlainSprite(node: document.Node): boolean
	local components = document.componentsOf(node)
	return world.isSprite(node) and not (components.Tiles or components.Emitter or components.Lens2D)
end

-- A folder, or a sprite with no size. One of the game's prefabs is a thing in itself, whatever it is made of.
local function holdsSprites(node: document.Node): boolean
	if document.kindOf(node) == "Container" then
		return world.has(node) or #node.children == 0 and (node.parent :: document.Node).path == ""
	end

	local geometry = world.geometry(node)
	local prefab = ron.field(node.value, "Prefab")

	return geometry ~= nil
		and world.isSizeless(geometry)
		and isPlainSprite(node)
		and (not prefab or ron.unquote(document.text:get(), prefab.value) == "Sprite")
end

local function nearest(start: document.Node?, holds: (document.Node) -> boolean): document.Node?
	local node = start
	while node and node.path ~= "" do
		if holds(node) then
			return node
		end
		node = node.parent
	end
	return nil
end

local function firstRoot(): document.Node?
	for _, top in document.nodes:get()[""].children do
		if document.isRoot(top) then
			return top
		end
	end
	return nil
end

-- The path to add a node under, by its built-in prefab: the nearest that suits among `start` and its ancestors.
-- The fallback is a prefab's top node or else, for the UI, the file's first root.
function homes.find(base: string, start: document.Node?): string
	local home: document.Node?

	if KINDS[base] == "Joint" then
		home = nearest(start, isPlainSprite)
			or error(`A {base} ties a sprite to something, so choose a sprite first`, 0)
	elseif KINDS[base] or base == "Folder" and start and world.has(start) then
		home = nearest(start, if RIDERS[base] then isPlainSprite else holdsSprites) or homes.prefabTop()
	else
		home = nearest(start, holdsNodes) or homes.prefabTop() or firstRoot()
	end
	return if home then home.path else ""
end

-- Raises an error for a sprite inside the UI, or a node inside a sprite, neither of which is ever drawn.
function homes.check(base: string, parent: string): ()
	local holder = nearest(document.nodes:get()[parent], function(node: document.Node): boolean
		return document.kindOf(node) ~= "Container"
	end)
	local kind = holder and document.kindOf(holder)

	if AT_HOME_IN_BOTH[base] then
		return
	elseif OF_WORLD_3D[base] and (kind == "Gui" or kind == "Sprite") then
		error("What belongs in the 3D world cannot go inside a UI node or a sprite", 0)
	elseif KINDS[base] and kind == "Gui" then
		error(`A {base} cannot go inside a UI node`, 0)
	elseif not KINDS[base] and kind == "Sprite" then
		error(`A {base} cannot go inside a sprite; put a BillboardGui between them`, 0)
	end
end

return homes
