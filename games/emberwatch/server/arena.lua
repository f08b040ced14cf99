--!strict
-- The glade, and the state of the night, which clients read from its attributes.

local events = require("../events")

local map = Instance.new("TileMap", World2D)
map.Name, map.Map, map.YSort = "Glade", "maps/glade.tmj", true

local arena = { map = map, status = map.attr, hearth = Tags.Find("Hearth")[1] }

function arena.find(name: string): Entity
	return (assert(map:FindFirstChild(name), `the map has no {name}`))
end

function arena.add(image: string, tag: string, position: Vector): Entity
	local sprite = Instance.new("Sprite", map)
	sprite.Name, sprite.Image, sprite.Position = tag, image, position
	Tags.Add(sprite, tag)
	return sprite
end

function arena.show(kind: string, at: Vector, way: Vector?, by: Entity?): ()
	events.Effect:FireAllClients(kind, at, way or Vector2.zero, by)
end

for _, name in { "Grass", "Paths", "Water", "Thicket", "Flowers" } do
	local layer = arena.find(name)
	layer.ZIndex, layer.CollisionGroup = -2, "Terrain"
end

-- Foes are shadows, which cross water and thickets. Only rocks and the fire stop them.
for _, pair in { { "Foe", "Terrain" }, { "Foe", "Foe" }, { "Foe", "Hero" }, { "Hero", "Hero" } } do
	Physics.SetCollisionRule(pair[1], pair[2], false)
end

return arena
