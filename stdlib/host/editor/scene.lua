--!strict
-- Edits of a scene's text. Each gives a new text that differs only where it must.
--
-- A node goes by its path: its place among the top nodes, then among each one's children, as "1.3.2".
-- The file itself is "".

local format = require("../properties/format")
local ron = require("./ron")
local splice = require("./splice")

-- Stands for no value, where a table of changes cannot hold nil.
local REMOVE = newproxy()

local scene = { REMOVE = REMOVE }

function scene.child(parent: string, index: number): string
	return if parent == "" then tostring(index) else `{parent}.{index}`
end

function scene.split(path: string): (string, number)
	local parent, index = string.match(path, "^(.-)%.?(%d+)$")
	return parent :: string, tonumber(index) :: number
end

-- Whether `path` is `outer` or inside it.
function scene.isWithin(path: string, outer: string): boolean
	return outer == "" or string.sub(path .. ".", 1, #outer + 1) == outer .. "."
end

local function sortKey(path: string): string
	return (
		string.gsub(path, "%d+", function(digits: string): string
			return string.format("%08d", tonumber(digits))
		end)
	)
end

-- In the file's order, without those that are inside another of them.
function scene.outermost(paths: { string }): { string }
	local sorted, kept = table.clone(paths), {}
	table.sort(sorted, function(a: string, b: string): boolean
		return sortKey(a) < sortKey(b)
	end)

	for _, path in sorted do
		if #kept == 0 or not scene.isWithin(path, kept[#kept]) then
			table.insert(kept, path)
		end
	end
	return kept
end

-- Whether it holds nodes, and is not one. Empty round brackets are a node with no fields.
local function isList(text: string, value: ron.Value): boolean
	local first = (value.items :: { ron.Item })[1]
	return if first then first.name == nil else string.byte(text, value.open) == string.byte("[")
end

local function childrenOf(node: ron.Value): { ron.Value }
	local field, values = ron.field(node, "Children"), {}
	for index, item in if field then field.value.items or {} else {} do
		values[index] = item.value
	end
	return values
end

-- Calls back for each node, before its children.
function scene.walk(text: string, visit: (path: string, node: ron.Value) -> ()): ()
	local function descend(path: string, node: ron.Value): ()
		visit(path, node)
		for index, child in childrenOf(node) do
			descend(scene.child(path, index), child)
		end
	end

	local top = ron.scan(text)
	for index, item: any in if isList(text, top) then top.items :: any else { { value = top } } do
		descend(tostring(index), item.value)
	end
end

local function locate(text: string): { [string]: ron.Value }
	local nodes = {}
	scene.walk(text, function(path: string, node: ron.Value): ()
		nodes[path] = node
	end)
	return nodes
end

local function tuple(...: number): string
	local parts = {}
	for index, part in { ... } do
		parts[index] = format.number(part)
	end
	return `({table.concat(parts, ", ")})`
end

-- `old` is what the file has now, whose form is kept where it can be.
local function spell(name: string, value: any, old: ron.Value?): string
	local kind, oldCount = typeof(value), old and old.items and #old.items

	if kind == "UDim2" then
		local x, y = value.X, value.Y
		return if oldCount == 2
				and x.Scale == 0
				and y.Scale == 0
			then tuple(x.Offset, y.Offset)
			else tuple(x.Scale, x.Offset, y.Scale, y.Offset)
	elseif kind == "vector" then
		local isColor = string.find(name, "Color")
		return if isColor
			then ron.quote(format.hex(value))
			elseif value.Z == 0 and oldCount ~= 3 then tuple(value.X, value.Y)
			else tuple(value.X, value.Y, value.Z)
	elseif kind == "Rect" then
		return tuple(value.Min.X, value.Min.Y, value.Max.X, value.Max.Y)
	elseif kind == "table" then
		local parts = {}
		for index, part in value do
			parts[index] = spell(name, part)
		end
		return `[{table.concat(parts, ", ")}]`
	end
	return if kind == "string"
		then ron.quote(value)
		elseif kind == "number" then format.number(value)
		else tostring(value)
end

-- Of two tuples of one length, only the numbers that differ are replaced, so the rest stay as they were typed.
local function rewrite(text: string, old: ron.Value, new: string): string
	local olds, news = old.items, ron.scan(new).items

	if olds and news and #olds == #news then
		for index = #olds, 1, -1 do
			text = rewrite(text, olds[index].value, string.sub(new, news[index].from, news[index].to))
		end
		return text
	end

	local before = tonumber(string.sub(text, old.from, old.to))
	local isSame = before and tonumber(new) and format.number(before) == new
	return if isSame then text else splice.replace(text, old.from, old.to, new)
end

local function addField(text: string, node: ron.Value, name: string, value: string): string
	local isMap = string.byte(text, node.open) == string.byte("{")
	local items, field = node.items :: { ron.Item }, `{if isMap then ron.quote(name) else name}: {value}`

	-- The children stay last, where they are easiest to read.
	local index = if #items > 0 and items[#items].name == "Children" then #items else #items + 1
	local neighbour = items[index - 1] or items[index]

	if neighbour and splice.hasOwnLines(text, neighbour) then
		return splice.insertLine(text, node, index, function(): splice.Piece
			return { text = field }
		end)
	end
	return splice.insertInline(text, node, index, field)
end

local function setField(text: string, from: number, name: string, value: unknown): string
	local node = ron.scan(text, from)
	local field, index = ron.field(node, name)

	if value == REMOVE then
		return if field then (splice.remove(text, node, index)) else text
	elseif field then
		return rewrite(text, field.value, spell(name, value, field.value))
	end
	return addField(text, node, name, spell(name, value))
end

local FIELD_ORDER = { Prefab = "1", Name = "2", Position = "3", AnchorPoint = "4", Size = "5" }

local function sortedNames(fields: { [string]: any }): { string }
	local names = {}
	for name in fields do
		table.insert(names, name)
	end

	table.sort(names, function(a: string, b: string): boolean
		return (FIELD_ORDER[a] or a) < (FIELD_ORDER[b] or b)
	end)
	return names
end

-- `changes` has the fields to write for each path.
function scene.set(text: string, changes: { [string]: { [string]: any } }): string
	local nodes, paths = locate(text), {}
	for path in changes do
		table.insert(paths, path)
	end

	-- From the end backwards, no edit moves the start of a node that is still to come.
	table.sort(paths, function(a: string, b: string): boolean
		return nodes[a].from > nodes[b].from
	end)

	for _, path in paths do
		for _, name in sortedNames(changes[path]) do
			text = setField(text, nodes[path].from, name, changes[path][name])
		end
	end
	return text
end

function scene.newNode(fields: { [string]: any }): splice.Piece
	local parts = {}
	for index, name in sortedNames(fields) do
		parts[index] = `{name}: {spell(name, fields[name])}`
	end
	return { text = `({table.concat(parts, ", ")})` }
end

local function hasTextOfSeveralLines(text: string, value: ron.Value): boolean
	for _, item in value.items or {} do
		if hasTextOfSeveralLines(text, item.value) then
			return true
		end
	end
	return not value.items and string.find(string.sub(text, value.from, value.to), "\n") ~= nil
end

-- A piece is kept with no indent, unless that would change a string in it.
local function shift(piece: splice.Piece, from: string, to: string): splice.Piece
	local function shifted(lines: string): string
		return (string.gsub(lines, "\n" .. from .. "([^\r\n])", "\n" .. to .. "%1"))
	end

	return {
		text = if hasTextOfSeveralLines(piece.text, ron.scan(piece.text)) then piece.text else shifted(piece.text),
		above = piece.above and string.sub(shifted("\n" .. piece.above), 2),
		beside = piece.beside,
	}
end

-- Returns the text with a list there for the children of `parent`, and that list.
local function listOf(text: string, parent: string): (string, ron.Value)
	if parent == "" then
		local top = ron.scan(text)
		if not isList(text, top) then
			local newline, node = splice.newline(text), shift({ text = string.sub(text, top.from, top.to) }, "", "  ")
			text = splice.replace(text, top.from, top.to, `[{newline}  {node.text},{newline}]`)
		end
		return text, ron.scan(text)
	end

	local node = locate(text)[parent]
	if not ron.field(node, "Children") then
		text = addField(text, node, "Children", "[]")
	end
	return text, (ron.field(ron.scan(text, node.from), "Children") :: ron.Item).value
end

function scene.insert(text: string, parent: string, index: number, piece: splice.Piece): string
	local withList, list = listOf(text, parent)

	return splice.insertLine(withList, list, index, function(indent: string): splice.Piece
		return shift(piece, "", indent)
	end)
end

function scene.copy(text: string, path: string): splice.Piece
	local node = locate(text)[path]
	return shift({ text = string.sub(text, node.from, node.to) }, splice.indentAt(text, node.from), "")
end

-- Returns the text without the node, and the node.
function scene.cut(text: string, path: string, takesComments: boolean?): (string, splice.Piece)
	local parent, index = scene.split(path)
	local withList, list = listOf(text, parent)
	local indent = splice.indentAt(withList, (list.items :: { ron.Item })[index].from)
	local rest, piece = splice.remove(withList, list, index, takesComments)

	return rest, shift(piece, indent, "")
end

-- What `path` becomes when those at `first` and after, among its siblings or its ancestors', all move along.
local function renumbered(path: string, parent: string, first: number, by: number): string
	if not scene.isWithin(path, parent) or path == parent then
		return path
	end

	local digits, rest = string.match(path, "^(%d+)(.*)", if parent == "" then 1 else #parent + 2)
	local place = tonumber(digits) :: number
	return if place >= first then scene.child(parent, place + by) .. rest else path
end

function scene.afterInsertion(path: string, inserted: string): string
	local parent, index = scene.split(inserted)
	return renumbered(path, parent, index, 1)
end

local function afterRemoval(path: string, removed: string): string
	local parent, index = scene.split(removed)
	return renumbered(path, parent, index + 1, -1)
end

-- Puts nodes in front of the one that is now at `index` in `parent`. Returns the text and their new paths.
function scene.move(text: string, paths: { string }, parent: string, index: number): (string, { string })
	local moved, pieces = scene.outermost(paths), {}
	local place = scene.child(parent, index)

	for order = #moved, 1, -1 do
		text, pieces[order] = scene.cut(text, moved[order], true)
		place = afterRemoval(place, moved[order])
	end

	local newParent, first = scene.split(place)
	for order, piece in pieces do
		text, moved[order] =
			scene.insert(text, newParent, first + order - 1, piece), scene.child(newParent, first + order - 1)
	end
	return text, moved
end

return scene
