--!strict
-- Short ways to fill the 3D world, and to change it on the server.

local build = require("../build")

type Entity = any
type Properties = { [string]: any }

local stage = {}

stage.RED, stage.GREEN, stage.BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)

-- The client's own.
function stage.part(position: vector, size: vector, properties: Properties?): Entity
	local part = build.part(World, properties)
	part.Position, part.Size = position, size
	return part
end

-- The server's, as the client then has it.
function stage.shared(name: string, position: vector, size: vector, properties: Properties?, prefab: string?): Entity
	test.server(
		[[local name, position, size, properties, prefab = ...
		local part = Instance.new(prefab, World)
		part.Name, part.Position, part.Size = name, position, size
		for property, value in properties do part[property] = value end]],
		name,
		position,
		size,
		properties or {},
		prefab or "Part"
	)
	test.step()
	return test.find(name)
end

-- Runs source on the server, in which `it` is the entity of that name.
function stage.on(name: string, source: string, ...: any): ...any
	return test.server(`local it = World:FindFirstChild("{name}", true) {source}`, ...)
end

-- Its top is at y = 0.
function stage.floor(width: number?): Entity
	return stage.shared("Floor", Vector3.new(0, -0.5, 0), Vector3.new(width or 200, 1, width or 200))
end

-- Returns the player's character, which stands at the origin and faces −Z.
function stage.enter(): Entity
	stage.shared("Start", Vector3.new(0, -0.1, 0), Vector3.new(2, 0.2, 2), { CanCollide = false }, "SpawnLocation")
	test.step(5)
	return Players.LocalPlayer.Character
end

function stage.hold(key: string, steps: number): ()
	test.keyDown(key)
	test.step(steps - 1)
	test.keyUp(key)
end

-- With a field of view of 90°, a metre at the origin is 36 pixels.
function stage.faceOrigin(): ()
	World.Camera.Position, World.Camera.FieldOfView = Vector3.new(0, 0, 10), 90
	World.Camera:LookAt(Vector3.zero)
end

-- The strongest of red, green and blue at a pixel, or "none" if the others come near it.
function stage.hue(x: number, y: number): string
	local color = test.pixel(x, y)
	for name, share in { red = color.R, green = color.G, blue = color.B } do
		if share > 0.7 * (color.R + color.G + color.B) then
			return name
		end
	end
	return "none"
end

return stage
