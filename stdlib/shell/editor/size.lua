--!strict
-- The text boxes for a node's size, which also show and accept its size modes.

local commands = require("./commands")
local document = require("./document")
local field = require("../properties/field")
local format = require("../properties/format")
local shell = require("@shell")
local properties = require("../properties")

type Size = { lengths: UDim2, modes: { string } }

local MODES, WORDS = { "SizeModeX", "SizeModeY" }, { fit = "Fit", grow = "Grow" }

local function sizeOf(node: document.Node): Size
	return {
		lengths = shell.Get(node.id, "Size"),
		modes = { shell.Get(node.id, MODES[1]), shell.Get(node.id, MODES[2]) },
	}
end

local function show(size: Size): { string }
	local texts = format.of.UDim2.show(size.lengths)
	for axis, mode in size.modes do
		texts[axis] = if mode == "Fixed" then texts[axis] else string.lower(mode)
	end
	return texts
end

local function read(texts: { string }): (Size?, string?)
	local modes, typed = {}, {}
	for axis, text in texts do
		modes[axis] = WORDS[string.lower((string.gsub(text, "%s", "")))] or "Fixed"
		typed[axis] = if modes[axis] == "Fixed" then text else "0"
	end

	local lengths, wanted = format.of.UDim2.read(typed)
	return lengths and { lengths = lengths, modes = modes }, `{wanted}; or fit or grow`
end

local subject: any = {}

function subject.get(): Size?
	local node = document.selected()[1]
	return if node and document.componentsOf(node).UIRect then sizeOf(node) else nil
end

function subject.update(_: string, change: (Size) -> Size): ()
	local wanted, step = {}, {}

	-- An axis that is not Fixed keeps its stored length.
	commands.setEach("Size", function(node: document.Node): UDim2
		local old = sizeOf(node)
		local new = change(old)

		wanted[node.path] = new.modes
		return UDim2.new(
			(if new.modes[1] == "Fixed" then new else old).lengths.X,
			(if new.modes[2] == "Fixed" then new else old).lengths.Y
		)
	end, step)

	-- First remove a wrong mode's field, and write the wanted mode only where the default still differs.
	for axis, name in MODES do
		for _, isWritten in { false, true } do
			local lacking = {}
			for _, node in document.selected() do
				if shell.Get(node.id, name) ~= wanted[node.path][axis] then
					table.insert(lacking, node)
				end
			end

			commands.setEach(name, function(node: document.Node): string?
				return if isWritten then wanted[node.path][axis] else nil
			end, step, lacking)
		end
	end
end

return function(): { Entity }
	return field.boxes(subject, properties.named.Size, { boxes = 2, show = show, read = read })
end
