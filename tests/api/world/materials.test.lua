local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

local function floats(...)
	return string.pack("<" .. string.rep("f", select("#", ...)), ...)
end

-- A triangle strip of a square that faces +Z; UVs that span a texture twice; UVs that stay in its bottom
-- left; a displacement of the top two corners; and joints and weights that bind those two to joint 1.
local BUFFER = floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)
	.. floats(0, 2, 2, 2, 0, 0, 2, 0)
	.. string.rep(floats(0.25, 0.75), 4)
	.. floats(0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0)
	.. string.pack("<I4I4I4I4", 0, 0, 1, 1)
	.. string.rep(floats(1, 0, 0, 0), 4)

local MODEL = [[{
	"asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1, 2] }],
	"nodes": [{ "mesh": 0 $node }, {}, { "translation": [1, 0, 0] }], "skins": [{ "joints": [1, 2] }],
	"meshes": [{ "primitives": [{ "mode": 5, "material": 0, "targets": [{ "POSITION": 3 }],
		"attributes": { "POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2, "JOINTS_0": 4, "WEIGHTS_0": 5 } } $primitives] $mesh }],
	"materials": [{ $material }], "samplers": [{ $sampler }],
	"textures": [{ "source": 0, "sampler": 0 }, { "extensions": { "EXT_texture_webp": { "source": 1 } } }],
	"images": [{ "uri": "assets/quarters.png" }, { "uri": "assets/quarters.webp" }],
	"accessors": [
		{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
		{ "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2" },
		{ "bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 4, "type": "VEC2" },
		{ "bufferView": 0, "byteOffset": 112, "componentType": 5126, "count": 4, "type": "VEC3" },
		{ "bufferView": 0, "byteOffset": 160, "componentType": 5121, "count": 4, "type": "VEC4" },
		{ "bufferView": 0, "byteOffset": 176, "componentType": 5126, "count": 4, "type": "VEC4" }
	],
	"bufferViews": [{ "buffer": 0, "byteLength": 240 }], "buffers": [{ "uri": "model.bin", "byteLength": 240 }]
}]]

local TEXTURED = '"pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }'
local BLACK = '"pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, '

-- The model covers the pixels from (460, 180) to (820, 540).
local function show(parts)
	test.write("model.bin", BUFFER)
	test.write("model.gltf", (string.gsub(MODEL, "%$(%a+)", function(name)
		return parts[name] or ""
	end)))
	stage.faceOrigin()
	stage.shared("Model", V(0, 0, 0), V(10, 10, 1), { Mesh = "model.gltf" })
end

-- The texture's top row is red, then green. These points are a quarter into each half of its two copies.
local function topRow()
	return { stage.hue(505, 225), stage.hue(595, 225), stage.hue(685, 225), stage.hue(775, 225) }
end

for name, case in
	{
		repeats = { 10497, { "red", "green", "red", "green" } },
		mirrors = { 33648, { "red", "green", "green", "red" } },
		clamps = { 33071, { "red", "green", "green", "green" } },
	}
do
	test.case(`a sampler {name}`, function()
		show({ material = TEXTURED, sampler = `"wrapS": {case[1]}` })
		test.eq({ topRow(), test.log() }, { case[2], "" })
	end)
end

test.case("a texture may have only a WebP image, and be a specular-glossiness material's diffuse", function()
	show({ material = '"extensions": { "KHR_materials_pbrSpecularGlossiness": { "diffuseTexture": { "index": 1 } } }' })
	test.eq(topRow(), { "red", "green", "red", "green" })
end)

test.case("emission lights a black surface, through its own texture and UV set", function()
	show({ material = BLACK .. '"emissiveFactor": [0, 1, 0]' })
	test.eq(stage.hue(505, 225), "green")

	show({ material = BLACK .. '"emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0, "texCoord": 1 }' })
	test.eq(topRow(), { "blue", "blue", "blue", "blue" })
end)

test.case("an unlit material is its own colour", function()
	show({
		material = '"pbrMetallicRoughness": { "baseColorFactor": [1, 0, 1, 1] }, "extensions": { "KHR_materials_unlit": {} }',
	})
	test.near(test.pixel(640, 360), Color3.new(1, 0, 1), 0.03)
end)

test.case("a mask keeps an alpha above its cutoff and drops one below, with no texture too", function()
	for cutoff, hue in { [0.2] = "red", [0.4] = "none" } do
		show({
			material = `"alphaMode": "MASK", "alphaCutoff": {cutoff}, "pbrMetallicRoughness": \{ "baseColorFactor": [1, 0, 0, 0.3] }`,
		})
		test.eq(stage.hue(640, 360), hue)

		stage.on("Model", "it.Transparency = 0.05")
		test.step()
		test.eq(stage.hue(640, 360), hue)
		stage.on("Model", "it:Destroy()")
	end
end)

for name, parts in
	{
		["a mesh's default morph weights"] = { mesh = ', "weights": [1]' },
		["a node's morph weights"] = { mesh = ', "weights": [0]', node = ', "weights": [1]' },
		["a skin's joints, and not its node's transform,"] = { node = ', "skin": 0, "scale": [-1, 1, 1]' },
	}
do
	test.case(`{name} lean the square to the right`, function()
		show(parts)
		local function isAt(x, y)
			return Physics.Raycast(V(x, y, 5), V(0, 0, -9)) ~= nil
		end
		test.eq({ isAt(-3, -4), isAt(3, -4), isAt(-3, 4), isAt(3, 4) }, { true, false, false, true })
	end)
end

test.case("what is not drawn is named, once", function()
	show({
		material = '"normalTexture": { "index": 0 }, "extensions": { "KHR_materials_sheen": {} }',
		primitives = ', { "mode": 1, "attributes": { "POSITION": 0 } }',
	})
	test.step(3)

	test.eq(build.timesLogged("model.gltf is drawn without its KHR_materials_sheen, normal maps, points and lines"), 1)
end)

test.case("each size of one mesh stops rays and falling parts at its own surface", function()
	show({})
	for size = 1, 3 do
		local properties = { Mesh = "model.gltf", Orientation = V(-90, 0, 0) }
		stage.shared("Shelf", V(size * 20, size, 0), V(size * 2, size * 4, 1), properties)
		stage.shared(
			`Ball{size}`,
			V(size * 20, 6, 0),
			Vector3.one,
			{ Shape = "Sphere", Anchored = false, Velocity = V(0, -150, 0) }
		)

		local hit = Physics.Raycast(V(size * 21 - 0.1, 9, size * 2 - 0.1), V(0, -20, 0))
		test.near(hit.Distance, 9 - size, 1e-4)
		test.near(hit.Normal, V(0, 1, 0), 1e-4)
		test.eq(Physics.Raycast(V(size * 21 + 0.1, 9, 0), V(0, -20, 0)), nil)
	end

	test.step(120)
	for size = 1, 3 do
		test.near(test.find(`Ball{size}`).Position.Y, size + 0.5, 0.05)
	end
end)

test.case("a normal map leans the other way on the back of a double-sided surface", function()
	show({
		material = '"doubleSided": true, "normalTexture": { "index": 0 }, "pbrMetallicRoughness": { "metallicFactor": 0 }',
	})
	stage.on("Model", "it:Destroy()")
	local model, lamp = Instance.new("Group", World), Instance.new("PointLight", World)
	model.Mesh, model.Scale, model.Position = "model.gltf", 10, V(-5, -5, 0)
	lamp.Intensity, lamp.Range = 20, 20

	-- Pure red leans to the right and down, on the front.
	for side, x in { [1] = 505, [-1] = 775 } do
		World.Camera.Position = V(0, 0, 10 * side)
		World.Camera:LookAt(Vector3.zero)
		local function brightness(lean)
			lamp.Position = V(-3.75, 3.75, side) + V(3, -3, 0) * lean
			test.step()
			return test.pixel(x, 225).G
		end
		assert(brightness(side) > brightness(-side) + 0.05, `side {side}`)
	end
end)
