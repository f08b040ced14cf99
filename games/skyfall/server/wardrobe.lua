--!strict
-- How characters look and move.

local HATS = {
	{ mesh = "assets/meshes/party.glb", size = Vector3.new(0.5, 0.65, 0.5) },
	{ mesh = "assets/meshes/topper.glb", size = Vector3.new(0.8, 0.5, 0.8) },
	{ mesh = "assets/meshes/ears.glb", size = Vector3.new(0.55, 0.65, 0.16) },
}
local CROWN = { mesh = "assets/meshes/crown.glb", size = Vector3.new(0.66, 0.42, 0.66) }
local HAIR_TOP = 1.02

-- A larger head reads better from across the arena.
local HEAD: { [string]: { position: Vector, size: Vector } } = {
	Head = { position = Vector3.new(0, 0.72, 0), size = Vector3.new(0.58, 0.52, 0.52) },
	Hair = { position = Vector3.new(0, 0.94, 0.03), size = Vector3.new(0.63, 0.2, 0.6) },
	LeftEye = { position = Vector3.new(-0.13, 0.7, -0.26), size = Vector3.new(0.08, 0.13, 0.02) },
	RightEye = { position = Vector3.new(0.13, 0.7, -0.26), size = Vector3.new(0.08, 0.13, 0.02) },
}

local wardrobe = {}

local function partOf(character: Entity, name: string): Entity
	return assert(character:FindFirstChild(name), name)
end

local function wear(character: Entity, style: { mesh: string, size: Vector }): ()
	local hat = partOf(character, "Hat")
	hat.Mesh, hat.Size = style.mesh, style.size
	hat.Position = Vector3.new(0, HAIR_TOP + style.size.Y / 2, 0)
end

function wardrobe.setHat(character: Entity, hat: number): ()
	character.attr.hat = (hat - 1) % #HATS + 1
	wear(character, HATS[character.attr.hat])
end

function wardrobe.crown(character: Entity): ()
	wear(character, CROWN)
end

function wardrobe.dress(character: Entity, shirt: string, hat: number): ()
	character.WalkSpeed, character.JumpPower = 5.5, 6.5
	character.attr.shirt = shirt
	for _, name in { "Torso", "LeftArm", "RightArm" } do
		partOf(character, name).Color = shirt
	end

	for name, shape in HEAD do
		local part = partOf(character, name)
		part.Position, part.Size = shape.position, shape.size
	end
	Instance.new("Part", character).Name = "Hat"
	wardrobe.setHat(character, hat)
end

return wardrobe
