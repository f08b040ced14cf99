--!strict
-- The boxes of a node's size, which show and take its size modes too.

local commands = require("./commands")
local document = require("./document")
local field = require("../properties/field")
local format = require("../properties/format")
local host = require("@host")
local properties = require("../properties")

-- An axis that is not Fixed has a length too, which is left as it is.
type Size = { lengths: UDim2, modes: { string } }

local MODES, WORDS = { "SizeModeX", "SizeModeY" }, { fit = "Fit", grow = "Grow" }

local function sizeOf(node: document.Node): Size
	return { lengths = host.Get(node.id, "Size"), modes = { host.Get(node.id, MODES[1]), host.Get(node.id, MODES[2]) } }
end

local function show(size: Size): { string }
	local texts = format.of.UDim2.show(size.lengths)
	for axis, mode in size.modes do
		texts[axis] = if mode == "Fixed" then texts[axis] else string.lower(mode)
	end
	return texts
end

local function read(texts: { string }): (Size?, string?)
	local node, modes = document.selected()[1], {}
	local typed = format.of.UDim2.show(if node then sizeOf(node).lengths else UDim2.new())

	for axis, text in texts do
		modes[axis] = WORDS[string.lower((string.gsub(text, "%s", "")))] or "Fixed"
		typed[axis] = if modes[axis] == "Fixed" then text else typed[axis]
	end

	local lengths, wanted = format.of.UDim2.read(typed)
	return lengths and { lengths = lengths, modes = modes }, `{wanted}; or fit or grow`
end

local subject: any = {}

function subject.get(): Size?
	local node = document.selected()[1]
	return node and sizeOf(node)
end

-- A mode is written only if a node would not have it otherwise.
function subject.set(_: string, size: Size): ()
	local step = {}
	commands.set("Size", size.lengths, step)

	for axis, mode in size.modes do
		local function isLacking(): boolean
			for _, node in document.selected() do
				if sizeOf(node).modes[axis] ~= mode then
					return true
				end
			end
			return false
		end

		if isLacking() then
			commands.set(MODES[axis], nil, step)
		end
		if isLacking() then
			commands.set(MODES[axis], mode, step)
		end
	end
end

return function(): { Entity }
	return field.boxes(subject, properties.named.Size, { boxes = 2, show = show, read = read })
end
