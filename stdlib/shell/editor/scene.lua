--!strict
-- Edits of a scene's text. Each gives a new text that differs only where it must.
--
-- A node is identified by its path: its index among the top nodes, then among each one's children, as in
-- "1.3.2". The file itself is "".

local fields = require("./fields")
local ron = require("./ron")
local splice = require("./splice")

local scene = {}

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
			return string.format("%08d", tonumber(digits) :: number)
		end)
	)
end

-- Sorts `paths` in file order, and drops those that are inside another of them.
function scene.outermost(paths: { string }): { string }
	local sorted, keys, kept = table.clone(paths), {}, {}
	for _, path in paths do
		keys[path] = sortKey(path)
	end

	table.sort(sorted, function(a: string, b: string): boolean
		return keys[a] < keys[b]
	end)

	for _, path in sorted do
		if #kept == 0 or not scene.isWithin(path, kept[#kept]) then
			table.insert(kept, path)
		end
	end
	return kept
end

-- Whether a value is a list of nodes, as opposed to one node. `()` is a node with no fields.
local function isList(text: string, value: ron.Value): boolean
	local first = (value.items :: { ron.Item })[1]
	return if first then first.name == nil else string.byte(text, value.open) == string.byte("[")
end

local function childrenOf(node: ron.Value): { ron.Value }
	local field, values = ron.field(node, "Children"), {}
	for index, item in ron.items(field and field.value) do
		values[index] = item.value
	end
	return values
end

-- Cache the last scan: an edit starts from the text that was just scanned for display.
local scannedText, scanned = "", nil :: any

local function scanTop(text: string): ron.Value
	if text ~= scannedText then
		scannedText, scanned = text, ron.scan(text)
	end
	return scanned
end

-- Calls back for each node, before its children.
function scene.walk(text: string, visit: (path: string, node: ron.Value) -> ()): ()
	local function descend(path: string, node: ron.Value): ()
		visit(path, node)
		for index, child in childrenOf(node) do
			descend(scene.child(path, index), child)
		end
	end

	local top = scanTop(text)
	for index, item: any in if isList(text, top) then top.items :: any else { { value = top } } do
		descend(tostring(index), item.value)
	end
end

-- The nodes in a list, or the one node that a file holds.
local function listed(text: string, parent: ron.Value?): { ron.Item }
	if parent then
		local field = ron.field(parent, "Children")
		return if field then field.value.items or {} else {}
	end

	local top = scanTop(text)
	return if isList(text, top) then top.items or {} else { { from = top.from, to = top.to, value = top } }
end

function scene.locate(text: string, path: string): ron.Value
	local node: ron.Value? = nil
	for index in string.gmatch(path, "%d+") do
		node = listed(text, node)[tonumber(index) :: number].value
	end
	return node :: ron.Value
end

export type Changes = { [string]: { [string]: any } }

-- Returns a function that gives `text` with some fields written for each path. A drag calls it on each frame.
function scene.writer(text: string): (changes: Changes) -> string
	local places: { [string]: { from: number, children: string? } } = {}

	return function(changes: Changes): string
		local paths, result = {}, text
		for path in changes do
			if not places[path] then
				local node = scene.locate(text, path)
				places[path] = { from = node.from, children = ron.childrenText(text, node) }
			end
			table.insert(paths, path)
		end

		-- Edit from the end backwards, so that the positions of the remaining nodes stay valid.
		table.sort(paths, function(a: string, b: string): boolean
			return places[a].from > places[b].from
		end)
		for _, path in paths do
			result = fields.write(result, places[path].from, changes[path], places[path].children)
		end
		return result
	end
end

function scene.set(text: string, changes: Changes): string
	return scene.writer(text)(changes)
end

-- The innermost node whose brackets hold byte `at`, and its path.
local function nodeAt(text: string, at: number): (ron.Value?, string)
	local node: ron.Value?, path = nil, ""

	repeat
		local outer = node
		for index, item in listed(text, outer) do
			if at > (item.value.open or at) and at <= item.to then
				node, path = item.value, scene.child(path, index)
				break
			end
		end
	until node == outer
	return node, path
end

-- Takes `old` one step towards `new`, which first differs from it at byte `at`, by rewriting one node's own
-- fields. `accept` is given that node's path, and its new text with no children. Returns the text after the step,
-- whose scan is that of `old`, updated in place. It returns nil if the difference is of another kind.
function scene.stepTowards(
	old: string,
	new: string,
	at: number,
	accept: (path: string, fields: string) -> boolean
): string?
	local node, path = nodeAt(old, at)
	if not node then
		return nil
	end

	local fresh = ron.scan(new, node.from, ron.childrenText(old, node))
	local was, is = ron.field(node, "Children"), (ron.field(fresh, "Children"))
	if (was == nil) ~= (is == nil) or is and is.value.items then
		return nil
	end

	local whole = string.sub(new, fresh.from, fresh.to)
	local own = if is
		then splice.replace(whole, is.value.from - fresh.from + 1, is.value.to - fresh.from + 1, "[]")
		else whole
	if not accept(path, own) then
		return nil
	end

	if was and is then
		ron.shift(was.value, 0, is.value.from - was.value.from)
		is.value = was.value
	end

	-- The node itself is left out of the shift, but its item and all round it are not.
	local last, growth = node.to - 1, fresh.to - node.to
	node.items = nil
	if growth ~= 0 then
		ron.shift(scanned, last, growth)
	end
	node.items = fresh.items

	scannedText = splice.replace(old, node.from, last + 1, whole)
	return scannedText
end

local function hasTextOfSeveralLines(text: string, value: ron.Value): boolean
	for _, item in ron.items(value) do
		if hasTextOfSeveralLines(text, item.value) then
			return true
		end
	end
	return not value.items and string.find(string.sub(text, value.from, value.to), "\n") ~= nil
end

-- Re-indents a piece, unless that would change a multi-line string in it. Cut pieces are kept unindented.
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

-- Ensures that `parent` has a list for its children. Returns the text and that list.
local function listOf(text: string, parent: string): (string, ron.Value)
	if parent == "" then
		local top = scanTop(text)
		if not isList(text, top) then
			local newline, node = splice.newline(text), shift({ text = string.sub(text, top.from, top.to) }, "", "  ")
			text = splice.replace(text, top.from, top.to, `[{newline}  {node.text},{newline}]`)
		end
		return text, scanTop(text)
	end

	local node = scene.locate(text, parent)
	if not ron.field(node, "Children") then
		text = fields.write(text, node.from, { Children = {} })
	end
	return text, (ron.field(ron.scan(text, node.from), "Children") :: ron.Item).value
end

function scene.insert(text: string, parent: string, index: number, pieces: { splice.Piece }): string
	local withList, list = listOf(text, parent)
	local newline = splice.newline(text)

	return splice.insertLine(withList, list, index, function(indent: string): splice.Piece
		local joined = shift(pieces[1], "", indent)

		for order = 2, #pieces do
			local piece = shift(pieces[order], "", indent)
			joined.text ..= `,{joined.beside or ""}{newline}{piece.above or ""}{indent}{piece.text}`
			joined.beside = piece.beside
		end
		return joined
	end)
end

type Change = (text: string, list: ron.Value, index: number, order: number) -> string

-- Applies `change` to each of `paths`, which come from `scene.outermost`. It works from the end
-- backwards, so that one scan serves for all.
local function changeEach(text: string, paths: { string }, change: Change): string
	text = if paths[1] and scene.split(paths[1]) == "" then listOf(text, "") else text
	local original, top = text, scanTop(text)

	for order = #paths, 1, -1 do
		local parent, index = scene.split(paths[order])
		local list = if parent == ""
			then top
			else (ron.field(scene.locate(original, parent), "Children") :: ron.Item).value
		local items = list.items :: { ron.Item }

		-- Removing a neighbour may have removed this item's comma.
		-- Copy the item, since the scan is cached.
		local item = table.clone(items[index])
		item.comma = ron.commaAfter(text, item.to)

		local nearby = { [index - 1] = items[index - 1], [index] = item, [index + 1] = items[index + 1] }
		text = change(text, { from = list.from, to = list.to, open = list.open, items = nearby }, index, order)
	end
	return text
end

-- Removes nodes. Returns the remaining text and the removed pieces.
function scene.cut(text: string, paths: { string }, takesComments: boolean?): (string, { splice.Piece })
	local pieces = table.create(#paths)

	local function cut(before: string, list: ron.Value, index: number, order: number): string
		local rest, piece = splice.remove(before, list, index, takesComments)
		pieces[order] = shift(piece, splice.indentAt(before, (list.items :: { ron.Item })[index].from), "")
		return rest
	end
	return changeEach(text, paths, cut), pieces
end

-- The nodes at `paths`, as the text of a list.
function scene.copy(text: string, paths: { string }): string
	local _, pieces = scene.cut(text, paths)
	return scene.insert("[\n]\n", "", 1, pieces)
end

-- The top nodes of a text that the engine has accepted, with lines that end as those of `like` do.
function scene.pieces(text: string, like: string): { splice.Piece }
	local source, paths = string.gsub(text, "\r?\n", splice.newline(like)), {}

	for index in listed(source, nil) do
		paths[index] = tostring(index)
	end
	return (select(2, scene.cut(source, paths, true)))
end

-- Inserts a copy after each node, named from `names` in order. Returns the text and the copies' paths.
function scene.duplicate(text: string, paths: { string }, names: { string }): (string, { string })
	local copies, gained = {}, {}

	local function shifted(path: string): string
		local parent, index = scene.split(path)
		return scene.child(if parent == "" then "" else shifted(parent), index + (gained[parent] or 0))
	end

	for order, path in paths do
		local parent = scene.split(path)
		gained[parent] = (gained[parent] or 0) + 1
		copies[order] = shifted(path)
	end

	local function copy(before: string, list: ron.Value, index: number, order: number): string
		local item = (list.items :: { ron.Item })[index]
		local piece = shift({ text = string.sub(before, item.from, item.to) }, splice.indentAt(before, item.from), "")
		piece.text = fields.write(piece.text, 1, { Name = names[order] })

		return splice.insertLine(before, list, index + 1, function(indent: string): splice.Piece
			return shift(piece, "", indent)
		end)
	end
	return changeEach(text, paths, copy), copies
end

-- What `path` becomes once the node at `removed`, which is not inside it, is removed.
local function afterRemoval(path: string, removed: string): string
	local parent, index = scene.split(removed)
	if not scene.isWithin(path, parent) or path == parent then
		return path
	end

	local digits, rest = string.match(path, "^(%d+)(.*)", if parent == "" then 1 else #parent + 2)
	local place = tonumber(digits) :: number
	return if place > index then scene.child(parent, place - 1) .. rest :: string else path
end

-- Puts nodes in front of the one that is now at `index` in `parent`. Returns the text and their new paths.
function scene.move(text: string, paths: { string }, parent: string, index: number): (string, { string })
	local moved, place = scene.outermost(paths), scene.child(parent, index)
	local rest, pieces = scene.cut(text, moved, true)

	for order = #moved, 1, -1 do
		place = afterRemoval(place, moved[order])
	end

	local newParent, first = scene.split(place)
	for order in moved do
		moved[order] = scene.child(newParent, first + order - 1)
	end
	return scene.insert(rest, newParent, first, pieces), moved
end

return scene
