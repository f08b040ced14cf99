--!strict
-- The file that is open: its text, the nodes that the text shows, what is selected, and the steps to undo.
--
-- The text is the only model. Every change is a new text, which the engine must accept before it counts,
-- and so what is saved is always what is shown.

local ancestry = require("./ancestry")
local shell = require("@shell")
local ron = require("./ron")
local scene = require("./scene")
local ui = require("@std/ui")

export type Problem = shell.Problem

-- `id` is the ID of the node's entity, and is valid only until the next change. `address` is made of its name and
-- its ancestors'. `isBlank` and `needsMarker` are for the canvas to keep answers in, until the node changes.
export type Node = {
	path: string,
	id: number,
	name: string,
	address: string,
	value: ron.Value,
	parent: Node?,
	children: { Node },
	isBlank: boolean?,
	needsMarker: boolean?,
}

type Step = { text: string, selection: { string }, isBroken: boolean? }

-- A change to the fields of more nodes than this loads the whole file again.
local MOST_PATCHED = 32

local document = {
	path = ui.state(""),
	text = ui.state(""),
	-- The nodes by path. The path "" is the file itself, whose children are the top nodes.
	nodes = ui.state({ [""] = { path = "", address = "", children = {} } } :: { [string]: Node }),
	-- The same nodes, and those by their entities' IDs. It changes only when nodes may have come, gone or moved.
	tree = ui.state({ byPath = {} :: { [string]: Node }, byId = {} :: { [number]: Node } }),
	-- The selected paths. The property panel shows the first.
	selection = ui.state({} :: { string }),
	problem = ui.state(nil :: Problem?),
	undoCount = ui.state(0),
	redoCount = ui.state(0),
}

local undos: { Step }, redos: { Step } = {}, {}
local lastGesture: unknown = nil

function document.hasLevel(id: number): boolean
	return (shell.Describe(id) :: shell.Description).Components.Tiles == true and shell.Get(id, "Map") ~= ""
end

local function findNodes(text: string, tops: { number }?): { [string]: Node }
	local nodes: { [string]: any } = { [""] = { path = "", address = "", children = {} } }
	if not tops then
		return nodes
	end

	scene.walk(text, function(path: string, value: ron.Value): ()
		local parent = nodes[(scene.split(path))]
		nodes[path] = { path = path, value = value, parent = parent, children = {} }
		table.insert(parent.children, nodes[path])
	end)

	-- Matches nodes to entity IDs. A prefab's own children come before those that this file adds, and
	-- the layers and objects of a tile map's level come after.
	local function identify(parent: Node, ids: { number }): ()
		local inherited = #ids - #parent.children
		if inherited > 0 and parent.id and document.hasLevel(parent.id) then
			inherited = math.min(inherited, ancestry.countInherited(text, parent.value))
		end

		for index, node in parent.children do
			node.id = ids[inherited + index]
			node.name = shell.Get(node.id, "Name")
			node.address = `{parent.address}\0{node.name}`
			if #node.children > 0 then
				identify(node, shell.Children(node.id) :: { number })
			end
		end
	end

	identify(nodes[""], tops)
	return nodes
end

-- With no `nodes`, the file has the same ones as before.
local function publish(step: Step, nodes: { [string]: Node }?, problem: Problem?): ()
	local current, selection = nodes or table.clone(document.nodes:get()), {}
	for _, path in step.selection do
		if current[path] then
			table.insert(selection, path)
		end
	end

	local tree = document.tree:get()
	if nodes then
		tree = { byPath = nodes, byId = {} }
		for path, node in nodes do
			if path ~= "" then
				tree.byId[node.id] = node
			end
		end
	end

	local isSameSelection = not nodes and table.concat(selection, " ") == table.concat(document.selection:get(), " ")
	selection = if isSameSelection then document.selection:get() else selection

	ui.batch(function(): ()
		document.tree:set(tree)
		document.text:set(step.text)
		document.nodes:set(current)
		document.selection:set(selection)
		document.problem:set(problem)
		document.undoCount:set(#undos)
		document.redoCount:set(#redos)
	end)
end

-- Previews a step's text. A text with an error shows as an empty scene, along with the problem.
local function show(step: Step, known: Problem?): ()
	local tops, problem = shell.Preview(document.path:get(), step.text)
	if not tops then
		shell.Preview(document.path:get(), "[]")
	end
	publish(step, findNodes(step.text, tops), known or problem)
end

local function patchNode(path: string, fields: string): boolean
	local node = document.nodes:get()[path]

	node.isBlank, node.needsMarker = nil, nil
	return shell.Patch(document.path:get(), node.id, fields)
end

-- Tries to reach a text by changing the fields of a few nodes in place, which takes no longer in a large file.
-- If it fails, it may have got part of the way.
local function patch(text: string): boolean
	local reached, first = document.text:get(), document.nodes:get()["1"]

	-- The nodes must be those of the scan that is updated.
	if not first or first.value ~= scene.locate(reached, "1") then
		return false
	end

	for _ = 1, MOST_PATCHED do
		local nearer = scene.stepTowards(reached, text, shell.CommonPrefix(reached, text) + 1, patchNode)
		if not nearer or nearer == text then
			return nearer == text
		end
		reached = nearer
	end
	return false
end

local function current(): Step
	return { text = document.text:get(), selection = document.selection:get(), isBroken = document.problem:get() ~= nil }
end

function document.open(path: string, text: string, problem: Problem?): ()
	undos, redos, lastGesture = {}, {}, nil
	document.path:set(path)
	show({ text = text, selection = {} }, problem)
end

-- Previews the text again, for when the prefabs that it uses may have changed.
function document.refresh(): ()
	show(current())
end

-- Maps each node's path to an address made of names, which stays the same as other nodes come and go.
local function findAddresses(): { [string]: string }
	local addresses, counts = { [""] = "" }, {}

	document.find(function(node: Node): ()
		local address = `{addresses[(node.parent :: Node).path]}\0{node.name}`
		counts[address] = (counts[address] or 0) + 1
		addresses[node.path] = `{address}\0{counts[address]}`
	end)
	return addresses
end

-- Replaces the whole text, even with a broken one, as a step that can be undone.
function document.replace(text: string, problem: Problem?): ()
	table.insert(undos, current())
	redos, lastGesture = {}, nil

	local before, selection, paths, kept = findAddresses(), document.selection:get(), {}, {}
	show({ text = text, selection = {} }, problem)

	for path, address in findAddresses() do
		paths[address] = path
	end
	for _, path in selection do
		table.insert(kept, paths[before[path]])
	end
	document.selection:set(kept)
end

-- Applies an edited text. If the engine rejects it, this raises an error and changes nothing. Changes
-- with the same `gesture` merge into one undo step.
function document.change(text: string, selection: { string }?, gesture: unknown): ()
	if text == document.text:get() then
		return
	end

	local nodes = nil
	if not patch(text) then
		local tops, problem = shell.Preview(document.path:get(), text)
		if problem then
			document.refresh()
			error(problem.Cause, 0)
		end
		nodes = findNodes(text, tops)
	end

	if gesture == nil or gesture ~= lastGesture then
		table.insert(undos, current())
	end
	redos, lastGesture = {}, gesture

	-- A drag that has come back to where it began leaves nothing to undo.
	if undos[#undos].text == text then
		undos[#undos], lastGesture = nil, nil
	end
	publish({ text = text, selection = selection or document.selection:get() }, nodes)
end

local function travel(from: { Step }, to: { Step }): ()
	if #from > 0 then
		table.insert(to, current())
		lastGesture = nil
		local step = table.remove(from) :: Step
		if not step.isBroken and patch(step.text) then
			publish(step)
		else
			show(step)
		end
	end
end

function document.undo(): ()
	travel(undos, redos)
end

function document.redo(): ()
	travel(redos, undos)
end

function document.selected(): { Node }
	local nodes, selected = document.nodes:get(), {}
	for _, path in document.selection:get() do
		table.insert(selected, nodes[path])
	end
	return selected
end

-- Selects a node. With `toggles`, the node is added to the selection or removed from it.
function document.select(path: string?, toggles: boolean?): ()
	local selection = if toggles then table.clone(document.selection:get()) else {}
	local place = path and table.find(selection, path)

	if place then
		table.remove(selection, place)
	elseif path then
		table.insert(selection, path)
	end
	document.selection:set(selection)
end

-- Visits the nodes in pre-order, and returns the first truthy result.
function document.find<T>(visit: (Node) -> T?): T?
	local function search(parent: Node): T?
		for _, node in parent.children do
			local found = visit(node) or search(node)
			if found then
				return found
			end
		end
		return nil
	end
	return search(document.nodes:get()[""])
end

function document.isRoot(node: Node): boolean
	return shell.Get(node.id, "UIRoot") == true
end

function document.componentsOf(node: Node): { [string]: boolean }
	return (shell.Describe(node.id) :: shell.Description).Components
end

function document.kindOf(node: Node): string?
	return (shell.Describe(node.id) :: shell.Description).Kind
end

return document
