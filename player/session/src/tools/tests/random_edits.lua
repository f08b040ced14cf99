-- Edits through the editor's own commands. After each, every comment that is not in a deleted node is still there.

local clipboard = require("./editor/clipboard")
local commands = require("./editor/commands")
local document = require("./editor/document")

local function pick(choices)
	return choices[math.random(#choices)]
end

local function anyPath()
	local paths = {}
	document.find(function(node)
		table.insert(paths, node.path)
	end)
	return if #paths > 0 then pick(paths) else nil
end

local VALUES = {
	Text = { "", 'a "quote" \\ and\na line', "日本語" },
	Name = { "One", "Two", "Map" },
	Size = { UDim2.new(0.5, -3, 0, 40.25), UDim2.fromOffset(10, 10) },
	BackgroundColor3 = { Color3.new(0.2, 0.4, 1) },
	Padding = { 4, Rect.new(1, 2, 3, 4) },
	Axis = { "Horizontal" },
	Options = { { "a", "b" }, { "c" } },
	Rotation = { 30, 1e-7 },
	Visible = { false, true },
}

local EDITS = {
	function()
		commands.nudge(Vector2.new(math.random(-9, 9), 1))
	end,
	function()
		commands.anchor({ pick({ 0, 0.5, 1, "Stretch" }), pick({ 0, 1, "Stretch" }) })
	end,
	function()
		local name =
			pick({ "Text", "Name", "Size", "BackgroundColor3", "Padding", "Axis", "Options", "Rotation", "Visible" })
		commands.set(name, if math.random(4) > 1 then pick(VALUES[name]) else nil)
	end,
	function()
		local parent = math.random(5) > 1 and anyPath() or ""
		commands.add(
			"New",
			{ Prefab = pick({ "Frame", "TextButton" }) },
			parent,
			math.random(#document.nodes:get()[parent].children + 1)
		)
	end,
	function()
		local parent = math.random(5) > 1 and anyPath() or ""
		if commands.mayMoveInto(parent) then
			commands.move(parent, math.random(#document.nodes:get()[parent].children + 1))
		end
	end,
	function()
		commands.setAttribute(pick({ "a", "b" }), pick({ 1, "two", false }) or nil)
	end,
	function()
		clipboard.copy()
		document.select(anyPath())
		pcall(clipboard.paste)
	end,
	document.undo,
	commands.duplicate,
	commands.delete,
}

for _ = 1, 30 do
	document.select(anyPath())
	for _ = 1, math.random(-1, 3) do
		document.select(anyPath(), true)
	end

	local before, edit = document.text:get(), pick(EDITS)
	local succeeded, problem = pcall(edit)
	assert(succeeded, `{problem}, in\n{before}`)

	for _, comment in { "The HUD.", "Top left.", "A plate.", "c1", "c2", "c3", "c4" } do
		local isLost = string.find(before, comment, 1, true) and not string.find(document.text:get(), comment, 1, true)
		assert(not isLost or edit == commands.delete or edit == document.undo, `{comment} was lost from\n{before}`)
	end
end
