--!strict
-- Copy and paste. Nodes go through the system's clipboard as a scene's text, so they pass between files, between
-- editors, and to and from a text editor.

local ancestry = require("./ancestry")
local commands = require("./commands")
local document = require("./document")
local fields = require("./fields")
local homes = require("./homes")
local parts = require("./world3d/parts")
local ron = require("./ron")
local scene = require("./scene")
local shell = require("@shell")
local view = require("./view")
local world = require("./world")

local clipboard = {}

local function nameOf(text: string, node: ron.Value): string?
	local field = ron.field(node, "Name")
	return field and ron.unquote(text, field.value)
end

function clipboard.copy(): ()
	local paths = scene.outermost(document.selection:get())
	if #paths == 0 then
		return
	end

	-- A link to a node that is left behind would lead nowhere in another file.
	local all, rest = commands.countNames(), commands.countNames(paths)
	shell.Copy(commands.followLinks(scene.copy(document.text:get(), paths), function(target: string): any
		return if all[target] == rest[target] then fields.REMOVE else nil
	end))
end

function clipboard.cut(): ()
	clipboard.copy()
	commands.delete()
end

-- Gives each top node of a text whose name the file has already a new one.
local function renamed(text: string): string
	local taken, changes, names = commands.countNames(), {}, {}

	scene.walk(text, function(path: string, node: ron.Value): ()
		local name = nameOf(text, node)

		if name and scene.split(path) == "" then
			local fresh = commands.freshName(name, taken)
			changes[path], names[name] = { Name = fresh }, fresh
		end
	end)
	return commands.followLinks(scene.set(text, changes), function(target: string): any
		return names[target]
	end)
end

local function hasRoot(text: string): boolean
	local isFound = false

	scene.walk(text, function(path: string, node: ron.Value): ()
		local prefab = ron.field(node, "Prefab")
		local isRoot = ron.field(node, "UIRoot") or prefab and ron.unquote(text, prefab.value) == "ScreenGui"

		isFound = isFound or isRoot and scene.split(path) == "" or false
	end)
	return isFound
end

-- The built-in prefab of each top node of a text.
local function basesOf(text: string): { string }
	local bases = {}

	scene.walk(text, function(path: string, node: ron.Value): ()
		if scene.split(path) == "" then
			table.insert(bases, ancestry.baseOf(text, node))
		end
	end)
	return bases
end

-- Whether a node of this built-in prefab belongs beside `node`. A bare one takes its kind from its parent.
local function suitsBeside(base: string, node: document.Node): boolean
	local kind = if world.has(node) then "Sprite" elseif document.kindOf(node) == "Joint" then "Joint" else nil
	return homes.kindOf(base) == kind or base == "Part" and world.spriteAtOrAbove(node.parent) ~= nil
end

local function goesOnPart(base: string): boolean
	return homes.kindOf(base) == "Joint" or base == "ParticleEmitter" or base == "SurfaceGui" or base == "BillboardGui"
end

-- A joint, an emitter or a panel goes on the selected part, and anything else beside it.
local function placeIn3D(base: string, last: document.Node?): (string, number?)
	local role = last and parts.roleOf(last)

	if not last or not role then
		local isFolder = last and document.kindOf(last) == "Container"
		return if last and isFolder then last.path elseif homes.prefabTop() then "1" else "", nil
	elseif last == homes.prefabTop() or goesOnPart(base) and not parts.RIDERS[role] then
		return last.path, nil
	end
	return scene.split(last.path)
end

-- The parent of what is pasted, and the child that it goes after, unless that is the last.
local function placeFor(text: string, last: document.Node?): (string, number?)
	local bases = basesOf(text)
	local base = bases[1] or "Part"

	for _, other in bases do
		if (homes.kindOf(other) == "Sprite") ~= (homes.kindOf(base) == "Sprite") then
			return "", nil
		end
	end
	if hasRoot(text) then
		return "", nil
	end

	if homes.isOfWorld3D(base) or view.is3D:get() and (base == "Part" or base == "Folder" or goesOnPart(base)) then
		return placeIn3D(base, last)
	end

	local parent = homes.find(base, last)
	local isTopContainer = last and scene.split(last.path) == "" and parent == last.path and not world.has(last)

	if
		last
		and not (document.isRoot(last) or isTopContainer or last == homes.prefabTop())
		and suitsBeside(base, last)
	then
		return scene.split(last.path)
	end
	return parent, nil
end

-- Pastes after the last selected node, or into it if it is a root. A root can go only at the top, as can a
-- mixture of nodes and sprites. A sprite goes to the world, and a joint on to a sprite, whatever is selected.
function clipboard.paste(): ()
	local text = shell.Paste() or ""
	local problem = if string.find(text, "%S") then shell.Check(document.path:get(), text) else "it is empty"
	if problem then
		error(`The clipboard has no nodes that fit here: {problem}`, 0)
	end

	local selected = document.selected()
	local parent, index = placeFor(text, selected[#selected])

	local place = (index or #document.nodes:get()[parent].children) + 1
	local pieces, paths = scene.pieces(renamed(text), document.text:get()), {}
	for order in pieces do
		paths[order] = scene.child(parent, place + order - 1)
	end

	if #pieces > 0 then
		document.change(scene.insert(document.text:get(), parent, place, pieces), paths)
	end
end

return clipboard
