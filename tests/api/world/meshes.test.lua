local build = require("../build")
local stage = require("./stage")

local V = Vector3.new

-- A square that faces +Z: its corners, their places on a texture, and two triangles.
local SQUARE = string.pack("<" .. string.rep("f", 12), 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)
	.. string.pack("<" .. string.rep("f", 8), 0, 1, 1, 1, 1, 0, 0, 0)
	.. string.pack("<HHHHHH", 0, 1, 2, 0, 2, 3)

-- A red square at the bottom left, and its child, which has a texture, at the top right.
local MODEL = [[{
	"asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }],
	"nodes": [{ "mesh": 0, "children": [1], "scale": [3, 3, 3] }, { "mesh": 1, "translation": [1, 1, 0] }],
	"meshes": [
		{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 2, "material": 0 }] },
		{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 1 }] }
	],
	"materials": [
		{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } },
		{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }
	],
	"textures": [{ "source": 0 }], "images": [{ "uri": "../assets/quarters.png" }],
	"accessors": [
		{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
		{ "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2" },
		{ "bufferView": 0, "byteOffset": 80, "componentType": 5123, "count": 6, "type": "SCALAR" }
	],
	"bufferViews": [{ "buffer": 0, "byteLength": 92 }], "buffers": [{ "uri": "my%20square.bin", "byteLength": 92 }]
}]]

local function changed(old, new)
	local first, last = string.find(MODEL, old, 1, true)
	return string.sub(MODEL, 1, first - 1) .. new .. string.sub(MODEL, last + 1)
end

local function binary(json)
	json ..= string.rep(" ", -#json % 4)
	local chunks = string.pack("<I4", #json) .. "JSON" .. json .. string.pack("<I4", #SQUARE) .. "BIN\0" .. SQUARE
	return "glTF" .. string.pack("<I4I4", 2, 12 + #chunks) .. chunks
end

local function show(name, text)
	test.write("models/my square.bin", SQUARE)
	test.write(`models/{name}`, text)
	stage.faceOrigin()
	return stage.shared("Model", V(0, 0, 0), V(10, 10, 1), { Mesh = `models/{name}` })
end

local function isPlaceholder()
	local color = test.pixel(550, 270)
	return color.R > 0.5 and color.B > 0.5 and color.G < 0.2
end

for name, text in
	{
		["pair.gltf"] = MODEL,
		["lit.gltf"] = changed("{", '{ "extensionsRequired": ["KHR_lights_punctual", "KHR_materials_unlit"],'),
		["windows.GLTF"] = "\u{FEFF}" .. string.gsub(MODEL, "\n", "\r\n"),
		["pair.glb"] = binary(changed('"uri": "my%20square.bin", ', "")),
	}
do
	test.case(`{name} fills its Size with its nodes, colours and texture, and rays meet its triangles`, function()
		local model = show(name, text)
		test.eq(
			{ stage.hue(550, 450), stage.hue(550, 270), stage.hue(775, 225), stage.hue(685, 315) },
			{ "red", "none", "green", "blue" }
		)
		test.eq(Physics.Raycast(V(2, 2, 5), V(0, 0, -9)).Entity, model)
		test.eq(test.server("return Physics.Raycast(Vector3.new(-2, 2, 5), Vector3.new(0, 0, -9))"), nil)
		test.eq(test.log(), "")
	end)
end

for cause, text in
	{
		["line 1"] = "{ nonsense",
		["needs the extension KHR_draco"] = changed("{", '{ "extensionsRequired": ["KHR_draco_mesh_compression"],'),
		["gone.bin not found"] = changed("my%20square", "gone"),
		["accessor 0"] = changed('"count": 4', '"count": 400'),
		["it has no accessor 8"] = changed('"POSITION": 0', '"POSITION": 8'),
		["image 0 needs a uri"] = changed('"uri": "../assets/quarters.png"', '"bufferView": 0'),
		["node 0 is in its scene twice"] = changed('"children": [1]', '"children": [0]'),
		["outside the game"] = changed("../assets", "../../assets"),
		["1,000,000 triangles"] = changed('"count": 6', '"count": 6000000'),
	}
do
	test.case(`a broken mesh is a placeholder and one warning: {cause}`, function()
		show("bad.gltf", text)
		stage.part(V(0, 0, -9), V(1, 1, 1), { Mesh = "models/bad.gltf" })
		test.step(3)
		test.eq({ isPlaceholder(), build.timesLogged("\n"), build.timesLogged("models/bad.gltf") }, { true, 1, 1 })
		assert(build.timesLogged(cause) == 1, test.log())
	end)
end

test.case("a texture is moved and turned as its transform says, and may ask for hard texels", function()
	local function transformed(transform)
		return changed('{ "index": 0 }', `\{ "index": 0, "extensions": \{ "KHR_texture_transform": {transform} } }`)
	end

	show("pair.gltf", transformed('{ "offset": [0.5, 0] }'))
	test.eq({ stage.hue(685, 225), stage.hue(775, 225) }, { "green", "red" })
	-- By the extension's text, the image turns clockwise.
	test.write("models/pair.gltf", transformed('{ "rotation": 1.5707963 }'))
	test.eq({ stage.hue(685, 225), stage.hue(775, 225) }, { "blue", "red" })

	test.write("models/pair.gltf", MODEL)
	test.eq(stage.hue(727, 225), "none")
	test.write(
		"models/pair.gltf",
		changed('0 }], "images"', '0, "sampler": 0 }], "samplers": [{ "magFilter": 9728 }], "images"')
	)
	test.eq(stage.hue(727, 225), "red")
end)

test.case("a flat mesh that is turned and scaled stays flat", function()
	show("floor.gltf", changed("[3, 3, 3]", '[20, 20, 20], "rotation": [-0.70710683, 0, 0, 0.70710683]'))
	for _, place in { V(-4, 9, 0.4), V(4, 9, -0.4) } do
		test.near(Physics.Raycast(place, V(0, -20, 0)).Position.Y, 0)
	end
end)

test.case("a missing mesh comes when it is saved, and a broken save keeps it", function()
	show("late.gltf", nil)
	test.eq({ isPlaceholder(), build.timesLogged("models/late.gltf not found") }, { true, 1 })

	test.write("models/late.gltf", MODEL)
	test.eq(stage.hue(550, 450), "red")
	test.write("models/late.gltf", changed("[1, 0, 0, 1]", "[0, 1, 0, 1]"))
	test.eq(stage.hue(550, 450), "green")
	test.write("models/late.gltf", "{")
	test.eq({ stage.hue(550, 450), build.timesLogged("\n") }, { "green", 2 })
end)
