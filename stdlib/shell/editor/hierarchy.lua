--!strict
-- The file's nodes as a tree, in which dragging reorders and reparents.

local attempt = require("./attempt")
local building = require("./world3d/building")
local commands = require("./commands")
local document = require("./document")
local kit = require("../kit")
local menu = require("./menu")
local scene = require("./scene")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local ROW_HEIGHT = 24
-- The share of a row, at its top and at its bottom, where a drop goes beside it and not into it.
local EDGE = 0.27

local function childPaths(path: string): { string }
	local node, paths = document.tree:get().byPath[path], {}
	if node then
		for index, child in node.children do
			paths[index] = child.path
		end
	end
	return paths
end

-- Which nodes are open. All are, until the author folds them. An address, unlike a path, mostly survives adding
-- and removing nodes.
local function newExpanded(): State<{ [string]: boolean }>
	local expanded, folded: { [string]: boolean? } = ui.state({}), {}

	local known = nil

	local function follow(): ()
		local nodes, open = document.tree:get().byPath, {}
		local isStale = nodes ~= known

		for _, selected in document.selected() do
			local ancestor = selected.parent
			while ancestor do
				isStale = isStale or folded[ancestor.address] ~= nil
				folded[ancestor.address], ancestor = nil, ancestor.parent
			end
		end

		if isStale then
			for path, node in nodes do
				open[path] = not folded[node.address] or nil
			end
			known = nodes
			expanded:set(open)
		end
	end

	ui.watch(document.selection, follow)
	ui.watch(expanded, function(open: { [string]: boolean }): ()
		folded = {}
		for path, node in document.tree:get().byPath do
			folded[node.address] = folded[node.address] or not open[path] or nil
		end
	end)
	return expanded
end

-- The parent and index at which a drop at height `y` in a row inserts.
local function placeOf(path: string, y: number): (string, number)
	local parent, index = scene.split(path)
	local children = #childPaths(path)

	if y < ROW_HEIGHT * EDGE then
		return parent, index
	elseif y > ROW_HEIGHT * (1 - EDGE) then
		if children > 0 then
			return path, 1
		end
		return parent, index + 1
	end
	return path, children + 1
end

local function drop(payload: any, parent: string, index: number): ()
	if payload.fields and building.takes(payload.fields, document.nodes:get()[parent]) then
		attempt(building.add, payload.name, payload.fields, { parent = parent, index = index })
	elseif payload.fields then
		attempt(commands.add, payload.name, payload.fields, parent, index)
	else
		attempt(commands.move, parent, index)
	end
end

-- A line shows where a drop between two rows would go.
local function newMark(row: Entity): Entity
	local mark =
		ui.Frame({ Popup = true, Visible = false, BackgroundColor3 = kit.WARNING, Size = UDim2.new(1, 0, 0, 3) })

	ui.watch(widgets.Dragged, function(payload: unknown): ()
		task.spawn(function(): ()
			while payload and widgets.Dragged:get() and mark:IsAlive() do
				local point = row:ToLocal(Input.Pointer)
				local isOnRow = vector.clamp(point, Vector2.zero, row.AbsoluteSize) == point

				mark.Visible = isOnRow and math.abs(point.Y / ROW_HEIGHT - 0.5) > 0.5 - EDGE
				mark.Position = UDim2.fromOffset(0, if point.Y < ROW_HEIGHT / 2 then -2 else ROW_HEIGHT - 1)
				task.wait()
			end

			if mark:IsAlive() then
				mark.Visible = false
			end
		end)
	end, mark)
	return mark
end

local function equipRow(row: Entity, path: Readable<string>): ()
	local function selectUnlessSelected(): ()
		if not table.find(document.selection:get(), path:get()) then
			document.select(path:get())
		end
	end

	row.DragStarted:Connect(selectUnlessSelected)
	row.RightClicked:Connect(function(): ()
		selectUnlessSelected()
		menu.open(Input.Pointer)
	end)

	widgets.draggable(row, { Payload = {}, Input = "PadNorth" })
	widgets.dropTarget(row, {
		Accepts = function(payload: any): boolean
			return payload.fields ~= nil or commands.mayMoveInto(path:get())
		end,
		OnDrop = function(payload: any, point: Vector?): ()
			drop(payload, placeOf(path:get(), if point then point.Y else ROW_HEIGHT / 2))
		end,
	})
	newMark(row).Parent = row
end

-- Selects a clicked row. Shift also selects the siblings between it and the last one selected.
local function choose(path: string): ()
	local selection, isShifted = table.clone(document.selection:get()), Input.IsHeld("Shift")
	local parent, to = scene.split(path)
	local lastParent, from = scene.split(selection[#selection] or path)

	if not isShifted or parent ~= lastParent or from == to then
		return document.select(path, isShifted or kit.isCommandHeld())
	end

	for index = from, to, math.sign(to - from) do
		local sibling = scene.child(parent, index)
		if not table.find(selection, sibling) then
			table.insert(selection, sibling)
		end
	end
	document.selection:set(selection)
end

return function(): Entity
	-- The path that the tree scrolls into view. The tree also sets it on a click.
	local revealed = ui.state(nil :: string?)

	local tree = widgets.TreeView({
		Name = "Hierarchy",
		NoTranslate = true,
		RowHeight = ROW_HEIGHT,
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Selected = revealed,
		Expanded = newExpanded(),
		ChildrenOf = childPaths,
		OnRow = equipRow,
		Items = function(): { string }
			return childPaths("")
		end,
		TextOf = function(path: string): string
			local node = document.tree:get().byPath[path]
			return if node then node.name else ""
		end,
		IsSelected = function(path: string): boolean
			return table.find(document.selection:get(), path) ~= nil
		end,
		OnActivated = choose,
	})

	ui.watch(document.selection, function(selection: { string }): ()
		revealed:set(selection[#selection])
	end, tree)

	-- A drop below the last row goes to the file's top level.
	tree.Focusable = false
	return widgets.dropTarget(tree, {
		Accepts = function(): boolean
			return tree:ToLocal(Input.Pointer).Y + tree.CanvasPosition.Y > tree.AbsoluteCanvasSize.Y
		end,
		OnDrop = function(payload: any): ()
			drop(payload, "", #childPaths("") + 1)
		end,
	})
end
