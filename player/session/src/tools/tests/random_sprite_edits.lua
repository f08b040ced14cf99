-- Edits of a scene that has both sprites and nodes, through the editor's own commands. Each is either made, or
-- refused with a reason that is meant for the author.

local clipboard = require("./editor/clipboard")
local commands = require("./editor/commands")
local document = require("./editor/document")
local framing = require("./editor/framing")
local shell = require("@shell")

local PREFABS = { "Sprite", "TileMap", "ParticleEmitter", "Camera2D", "Hinge", "Viewport", "Frame", "Folder" }
local REFUSALS = { "cannot go inside", "choose a sprite first" }

local function pick(choices)
	return choices[math.random(#choices)]
end

local function anyNode()
	local nodes = {}
	document.find(function(node)
		table.insert(nodes, node)
	end)
	return if #nodes > 0 then pick(nodes) else nil
end

local function add()
	local point = if math.random(2) == 1 then Vector2.new(math.random(1280), math.random(720)) else nil
	commands.addNear("New", { Prefab = pick(PREFABS) }, anyNode(), point)
end

local function transform()
	local node = document.selected()[1]

	if node and document.kindOf(node) == "Sprite" then
		document.select(node.path)
		commands.set("Rotation", pick({ 30, -90 }))
		commands.set("Scale", pick({ 0, 2, Vector2.new(-1, 3) }))
	end
end

local function move()
	local parent = math.random(4) > 1 and anyNode() or document.nodes:get()[""]

	if commands.mayMoveInto(parent.path) then
		commands.move(parent.path, math.random(#parent.children + 1))
	end
end

local function copyAndPaste()
	if #document.selection:get() > 0 then
		clipboard.copy()
		document.select(anyNode().path)
		clipboard.paste()
	end
end

local function nudge()
	commands.nudge(Vector2.new(math.random(-9, 9), 1))
end

local EDITS = {
	add,
	add,
	transform,
	move,
	copyAndPaste,
	nudge,
	framing.showSelection,
	document.undo,
	commands.duplicate,
	commands.delete,
}

local function isRefusal(problem)
	for _, words in REFUSALS do
		if string.find(problem, words, 1, true) then
			return true
		end
	end
	return false
end

for _ = 1, 30 do
	local node = anyNode()
	document.select(node and node.path)
	if node and math.random(3) == 1 then
		document.select(anyNode().path, true)
	end

	local before = document.text:get()
	local succeeded, problem = pcall(pick(EDITS))
	assert(succeeded or isRefusal(problem), `{problem}, in\n{before}`)

	-- A level's layers must never be taken for the file's own nodes.
	document.find(function(other)
		assert(shell.Get(other.id, "Name") ~= "Ground", `{other.path} is a layer, in\n{document.text:get()}`)
	end)
end
