--!strict
-- A menu of what can be done with a node.

local check = require("../check")
local layer = require("./layer")
local pieces = require("./pieces")
local types = require("../types")
local ui = require("../ui")

local TAG = "std.HasMenu"
local ITEM = { Text = "string", OnActivated = "function?", Disabled = "boolean?", Hint = "string?" }

local menu = {}

local function isSummons(name: string, hasShift: boolean): boolean
	return name == "PadWest" or name == "F10" and hasShift
end

local function newEntry(item: types.MenuItem | "-", close: () -> ()): Entity
	if item == "-" then
		return ui.Frame({ Style = "Divider", Size = UDim2.fromOffset(0, 1), SizeModeX = "Grow", OuterMargin = 4 })
	end

	local entry: types.MenuItem = item
	return ui.Row({
		Name = entry.Text,
		Style = "ListRow",
		UIClickable = true,
		Disabled = entry.Disabled,
		SizeModeX = "Grow",
		Justify = "SpaceBetween",
		Spacing = 24,
		Padding = Rect.new(12, 7, 12, 7),
		Activated = function(): ()
			close()
			if entry.OnActivated then
				entry.OnActivated()
			end
		end,
		ui.TextLabel({ Style = "RowText", Text = entry.Text }),
		entry.Hint and ui.TextLabel({ Style = "Caption", Text = entry.Hint }),
	})
end

-- Opens a menu at `point`, in window coordinates, or else next to the target.
function menu.open(target: Entity, items: { types.MenuItem | "-" }, point: Vector?): ()
	check.type(target, "Entity", "widgets.openMenu")
	for _, item in check.type(items, "table", "the items of a menu") do
		if item ~= "-" then
			check.fields(item, ITEM, "a menu item")
		end
	end
	if #items == 0 then
		return
	end

	local root, entries = layer.over(target, layer.MENU, "ContextMenu"), {}
	local function close(): ()
		root:Destroy()
	end

	for index, item: types.MenuItem | "-" in items do
		entries[index] = newEntry(item, close)
	end

	local list = ui.ScrollingFrame({
		Name = "Menu",
		Style = "Popover",
		Axis = "Vertical",
		SizeModeX = "Fit",
		SizeModeY = "Fit",
		MinSize = Vector2.new(160, 0),
		MaxSize = UDim2.fromScale(0, 1),
		Padding = 5,
		UIClickable = true,
		Focusable = false,
		entries,
	})

	-- The modal covers the window, so that a press beside the list closes it and does nothing else.
	ui.Part({
		ui.anchor("Fill"),
		Parent = root,
		Popup = true,
		Modal = true,
		UIClickable = true,
		Focusable = false,
		Pressed = close,
		RightClicked = close,
		Cancelled = close,
		list,
	})

	if point then
		layer.place(list, root:ToLocal(point), root:ToLocal(point))
	else
		layer.place(list, layer.bounds(root, target))
	end
	layer.whileAlive(root, target.Destroying, close)
end

function menu.attach(target: Entity, items: { types.MenuItem | "-" } | () -> { types.MenuItem | "-" }): Entity
	check.type(target, "Entity", "widgets.contextMenu")
	if type(items) ~= "function" then
		check.type(items, "table", "the items of a menu")
	end

	local function open(point: Vector?): ()
		menu.open(target, if type(items) == "function" then items() else items, point)
	end

	-- The nodes that open this menu. A piece's own menu comes before its widget's.
	local listening: { [Entity]: boolean } = {}
	local function opensIt(node: Entity?): boolean
		return node ~= nil and listening[node] and (node == target or not Tags.Has(node, TAG))
	end

	Tags.Add(target, TAG)
	pieces.listen(target, function(node: Entity): ()
		listening[node] = true
		node.Destroying:Once(function(): ()
			listening[node] = nil
		end)

		node.RightClicked:Connect(function(): ()
			if opensIt(node) then
				open(Input.Pointer)
			end
		end)
	end)

	layer.whileAlive(target, Input.InputBegan, function(name: string): ()
		if isSummons(name, Input.IsHeld("Shift")) and opensIt(Focus.Current) then
			open(nil)
		end
	end)
	return target
end

return menu
