--!strict
-- Inserting and removing the items of a RON list or struct, matching the neighbours' formatting.

local ron = require("./ron")

-- An item's text, with the comments on the lines above it and at the end of its last line.
export type Piece = { text: string, above: string?, beside: string? }

local splice = {}

function splice.replace(text: string, from: number, to: number, new: string): string
	return string.sub(text, 1, from - 1) .. new .. string.sub(text, to + 1)
end

function splice.newline(text: string): string
	return if string.find(text, "\r\n", 1, true) then "\r\n" else "\n"
end

local function lineStart(text: string, at: number): number
	while at > 1 and string.byte(text, at - 1) ~= 10 do
		at -= 1
	end
	return at
end

-- The indentation of the line that contains `at`.
function splice.indentAt(text: string, at: number): string
	return string.match(text, "^[ \t]*", lineStart(text, at)) :: string
end

local function startsLine(text: string, at: number): boolean
	return lineStart(text, at) + #splice.indentAt(text, at) == at
end

-- If only a comment follows an item on its line, returns the line break's position and that comment.
local function lineEnd(text: string, item: ron.Item): (number?, string?)
	local after = (item.comma or item.to) + 1
	local comment, at = string.match(text, "^([ \t]*//[^\r\n]*)()\r?\n", after)
	return (at or string.match(text, "^[ \t]*()\r?\n", after)) :: any, comment
end

function splice.hasOwnLines(text: string, item: ron.Item): boolean
	return startsLine(text, item.from) and lineEnd(text, item) ~= nil
end

-- Where the comment lines just above an item start. They never reach back into the previous item.
local function commentsStart(text: string, container: ron.Value, index: number): number
	local items = container.items :: { ron.Item }
	local before = items[index - 1]
	local floor, start =
		if before then before.comma or before.to else container.open :: number, lineStart(text, items[index].from)

	while start > 1 do
		local previous = lineStart(text, start - 1)
		if
			previous <= floor
			or not string.find(text, "^[ \t]*//", previous)
			or string.find(string.sub(text, previous, start), "*/", 1, true)
		then
			break
		end
		start = previous
	end
	return start
end

-- Inserts an item at `index`, on the same line as its neighbour.
function splice.insertInline(text: string, container: ron.Value, index: number, new: string): string
	local items = container.items :: { ron.Item }
	local before, after = items[index - 1], items[index]

	if before then
		return splice.replace(text, before.to + 1, before.to, ", " .. new)
	end

	local at = if after then after.from else container.open :: number + 1
	return splice.replace(text, at, at - 1, if after then new .. ", " else new)
end

-- Inserts an item at `index`, on lines of its own. `indented` returns the piece with a given indent.
function splice.insertLine(text: string, container: ron.Value, index: number, indented: (string) -> Piece): string
	local items, newline, open = container.items :: { ron.Item }, splice.newline(text), container.open :: number
	local before, after = items[index - 1], items[index]

	local outer = splice.indentAt(text, open)
	local neighbour = before or after
	local step = if string.find(text, "\n\t") then "\t" else "  "
	local indent = if neighbour and startsLine(text, neighbour.from)
		then splice.indentAt(text, neighbour.from)
		else outer .. step

	local piece = indented(indent)
	local lines = `{piece.above or ""}{indent}{piece.text},{piece.beside or ""}`

	if after and startsLine(text, after.from) then
		local at = commentsStart(text, container, index)
		return splice.replace(text, at, at - 1, lines .. newline)
	end

	local opener: any = before or { to = open }
	local at = lineEnd(text, opener)
	local rest = if at then "" else newline .. (if after then indent else outer)
	at = at or (opener.comma or opener.to) + 1

	local spaces = if rest == "" then 0 else #(string.match(text, "^ *", at) :: string)
	local result = splice.replace(text, at :: number, at :: number - 1 + spaces, newline .. lines .. rest)
	return if before and not before.comma then splice.replace(result, before.to + 1, before.to, ",") else result
end

-- Removes an item, with its comments if `takesComments`. Returns the remaining text and the item.
function splice.remove(text: string, container: ron.Value, index: number, takesComments: boolean?): (string, Piece)
	local items = container.items :: { ron.Item }
	local item, before = items[index], items[index - 1]
	local piece: Piece = { text = string.sub(text, item.from, item.to) }
	local ending, comment = lineEnd(text, item)

	-- A comment between the item and its comma stays in the text.
	local between = if item.comma then string.sub(text, item.to + 1, item.comma - 1) else ""
	if string.find(between, "%S") then
		return splice.replace(text, item.from, item.comma :: number, between), piece
	end

	if ending and startsLine(text, item.from) and (takesComments or not comment) then
		local start = lineStart(text, item.from)
		local from = if takesComments then commentsStart(text, container, index) else start

		piece.above, piece.beside = string.sub(text, from, start - 1), comment
		return splice.replace(text, from, string.find(text, "\n", ending, true) :: number, ""), piece
	elseif before and not string.find(string.sub(text, before.comma :: number + 1, item.from - 1), "[^ ]") then
		return splice.replace(text, before.comma :: number, item.to, ""), piece
	elseif
		before
		and not item.comma
		and not string.find(string.sub(text, before.comma :: number + 1, item.from - 1), "%S")
	then
		return splice.replace(text, before.comma :: number, item.to, ""), piece
	end

	local to = select(2, string.find(text, "^ *", (item.comma or item.to) + 1)) :: number
	return splice.replace(text, item.from, to, ""), piece
end

return splice
