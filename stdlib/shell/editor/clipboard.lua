--!strict
-- Copy and paste. Nodes go through the system's clipboard as a scene's text, so they pass between files, between
-- editors, and to and from a text editor.

local commands = require("./commands")
local document = require("./document")
local fields = require("./fields")
local ron = require("./ron")
local scene = require("./scene")
local shell = require("@shell")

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

-- Pastes after the last selected node, or into it if it is a root. A root can go only at the top.
function clipboard.paste(): ()
	local text = shell.Paste() or ""
	local problem = if string.find(text, "%S") then shell.Check(document.path:get(), text) else "it is empty"
	if problem then
		error(`The clipboard has no nodes that fit here: {problem}`, 0)
	end

	local selected = document.selected()
	local last: document.Node? = selected[#selected]

	local parent, index = commands.containerOf(last), nil :: number?
	if hasRoot(text) then
		parent = ""
	elseif last and not document.isRoot(last) and (scene.split(last.path) ~= "" or parent ~= last.path) then
		parent, index = scene.split(last.path)
	end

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
