--!strict
-- What a node's text takes from the game's prefabs, for when there is no entity to ask.

local shell = require("@shell")
local ron = require("./ron")

-- The engine rejects a prefab that contains itself, but a file on disk may do so until it is next read.
local MOST_PREFABS = 32

local ancestry = {}

local function childrenOf(node: ron.Value): { ron.Item }
	local field = ron.field(node, "Children")
	return ron.items(field and field.value)
end

-- The text and top node of one of the game's prefabs. A built-in or a broken one has none.
local function read(name: string): (string?, ron.Value?)
	local isRead, text = pcall(function(): string?
		return (select(2, shell.Read(`prefabs/{name}.ron`)))
	end)
	if not isRead or not text then
		return nil, nil
	end

	local isScanned, top = pcall(ron.scan, text)
	if not isScanned then
		return nil, nil
	end

	local first = ron.items(top)[1]
	return text, if first and not first.name then first.value else top
end

-- Calls back for a node and then for each prefab that it is built on. Returns the built-in prefab at the end.
local function climb(text: string, node: ron.Value, visit: (text: string, node: ron.Value) -> ()): string
	for _ = 1, MOST_PREFABS do
		visit(text, node)

		local field = ron.field(node, "Prefab")
		if not field then
			break
		end

		local name = ron.unquote(text, field.value)
		local outerText, outer = read(name)
		if not outerText or not outer then
			return name
		end
		text, node = outerText, outer
	end
	return "Part"
end

-- The built-in prefab that a node comes from. A folder counts as the first thing in it.
function ancestry.baseOf(text: string, node: ron.Value, depth: number?): string
	local firstText, first = text, nil :: ron.Item?

	local base = climb(text, node, function(own: string, link: ron.Value): ()
		if childrenOf(link)[1] then
			firstText, first = own, childrenOf(link)[1]
		end
	end)

	if base == "Folder" and first and (depth or 0) < MOST_PREFABS then
		return ancestry.baseOf(firstText, first.value, (depth or 0) + 1)
	end
	return base
end

-- How many children a node has from its prefabs.
function ancestry.countInherited(text: string, node: ron.Value): number
	local count = -#childrenOf(node)

	climb(text, node, function(_: string, link: ron.Value): ()
		count += #childrenOf(link)
	end)
	return count
end

return ancestry
