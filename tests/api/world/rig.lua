--!strict
-- Writes rig.gltf: a red square, two metres wide, that stands on the origin and faces +Z. Its top edge is
-- skinned to the node Top, which has a child Tip, and a morph target moves that edge a metre to the right.
-- Each clip lasts a second.

local function floats(...: number): string
	return string.pack("<" .. string.rep("f", select("#", ...)), ...)
end

local HALF = math.sqrt(0.5)

-- Each accessor's type, count and bytes.
local ACCESSORS: { { any } } = {
	{ "VEC3", 4, floats(-1, 0, 0, 1, 0, 0, -1, 2, 0, 1, 2, 0) },
	{ "VEC3", 4, floats(0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0) },
	{ "VEC4", 4, string.pack("<I4I4I4I4", 0, 0, 1, 1) },
	{ "VEC4", 4, string.rep(floats(1, 0, 0, 0), 4) },
	{ "SCALAR", 2, floats(0, 1) },
	{ "VEC3", 2, floats(0, 0, 0, 0, 4, 0) },
	{ "VEC3", 6, floats(0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0) },
	{ "VEC4", 2, floats(0, 0, 0, 1, 0, HALF, 0, HALF) },
	{ "SCALAR", 2, floats(0, 4) },
	{ "VEC3", 2, floats(2, 0, 0, 2, 0, 0) },
}

-- Each clip's name, output accessor, interpolation, node and property.
local CLIPS: { { any } } = {
	{ "Rise", 5, "LINEAR", 2, "translation" },
	{ "Snap", 5, "STEP", 2, "translation" },
	{ "Swoop", 6, "CUBICSPLINE", 2, "translation" },
	{ "Turn", 7, "LINEAR", 2, "rotation" },
	{ "Lean", 8, "LINEAR", 0, "weights" },
	{ "Idle", 9, "LINEAR", 2, "translation" },
	{ "Walk", 5, "LINEAR", 2, "translation" },
	{ "Jump", 7, "LINEAR", 2, "rotation" },
}

local MODEL = [[{
	"asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1, 2] }], "skins": [{ "joints": [1, 2] }],
	"nodes": [
		{ "mesh": 0, "skin": 0 }, { "name": "Base" }, { "name": "Top", "children": [3] },
		{ "name": "Tip", "translation": [0, 0, -1] }
	],
	"meshes": [{ "primitives": [{ "mode": 5, "material": 0, "targets": [{ "POSITION": 1 }],
		"attributes": { "POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3 } }] }],
	"materials": [{ "doubleSided": true, "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 } }],
	"animations": [%s], "accessors": [%s],
	"bufferViews": [{ "buffer": 0, "byteLength": %d }], "buffers": [{ "uri": "rig.bin", "byteLength": %d }]
}]]

return function(): ()
	local bytes, accessors, clips = "", {}, {}

	for index, own in ACCESSORS do
		local bounds = if index == 1 then ', "min": [-1, 0, 0], "max": [1, 2, 0]' else ""
		local format = '{ "bufferView": 0, "byteOffset": %d, "componentType": %d, "type": "%s", "count": %d%s }'
		accessors[index] = string.format(format, #bytes, if index == 3 then 5121 else 5126, own[1], own[2], bounds)
		bytes ..= own[3]
	end
	for index, own in CLIPS do
		local format = [[{ "name": "%s", "samplers": [{ "input": 4, "output": %d, "interpolation": "%s" }],
			"channels": [{ "sampler": 0, "target": { "node": %d, "path": "%s" } }] }]]
		clips[index] = string.format(format, own[1], own[2], own[3], own[4], own[5])
	end

	test.write("rig.bin", bytes)
	test.write("rig.gltf", string.format(MODEL, table.concat(clips, ","), table.concat(accessors, ","), #bytes, #bytes))
end
