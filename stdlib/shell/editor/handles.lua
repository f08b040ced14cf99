--!strict
-- What is drawn round the selection: outlines, the handles that resize, the anchor, and guides.

local arrange = require("./arrange")
local document = require("./document")
local gestures = require("./gestures")
local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local view = require("./view")
local widgets = require("@std/widgets")

local SIZE = 9
local MOST_OUTLINES = 256
local GUIDE, BLANK = "#ff6bd6", "#69718c"

local handles = {}

local function placeAll(points: { Vector }): { Vector }
	local placed = {}
	for index, point in points do
		placed[index] = view.place(point)
	end
	return placed
end

-- A computed value that calls `measure` again whenever the file or the view changes.
local function measured<T>(measure: () -> T): Readable<T>
	return ui.computed(function(): T
		view.corner:get()
		view.size:get()
		document.nodes:get()
		return measure()
	end)
end

function handles.outline(path: Readable<string?>, color: string, width: number): Entity
	return ui.Part({
		LineColor3 = color,
		LineWidth = width,
		Points = measured(function(): { Vector }
			local node = document.nodes:get()[path:get() or ""]
			return placeAll(kit.outline(node and node.id))
		end),
	})
end

local single = measured(function(): any
	local selected = document.selected()
	local pose = #selected == 1 and arrange.pose(selected[1])
	return pose and { node = selected[1], pose = pose }
end)

local function newHandle(name: string, place: Readable<Vector?>, props: Props, begin: () -> gestures.Gesture?): Entity
	local handle = ui.Frame({
		{ Name = name, AnchorPoint = Vector2.one / 2, UIClickable = true, Focusable = false, BorderColor3 = "#12141b" },
		props,
		Position = function(): Vector
			return place:get() or Vector2.zero
		end,
		Visible = function(): boolean
			return place:get() ~= nil
		end,
	})

	gestures.follow(handle, begin)
	return handle
end

local function newSizer(side: Vector): Entity
	local place = measured(function(): Vector?
		local chosen = single:get()
		if not chosen then
			return nil
		end

		-- The handle sits outside the edge, so that a small node can still be dragged by its middle.
		local point = shell.ToWindow(chosen.node.id, chosen.pose.extent * (side + Vector2.one) / 2)
		return point and view.place(point) + side * (SIZE // 2 - 1)
	end)

	return newHandle(
		`Handle {side.X} {side.Y}`,
		place,
		{ Size = Vector2.one * SIZE, BackgroundColor3 = "#ffffff", CornerRadius = 2 },
		function(): gestures.Gesture?
			return gestures.resize(single:get().node, side)
		end
	)
end

local anchorPlace = measured(function(): Vector?
	local pose = single:get() and single:get().pose
	if not pose or pose.isArranged then
		return nil
	end
	return view.place(pose.toCanvas(pose.room * Vector2.new(pose.position.X.Scale, pose.position.Y.Scale)))
end)

-- The anchor's handle. It is a ring, so that it stands out from a node beneath it.
local function newAnchor(): Entity
	local look = {
		Size = Vector2.one * 11,
		CornerRadius = 6,
		BackgroundTransparency = 1,
		BorderColor3 = kit.WARNING,
		BorderSizePixel = 2,
	}
	local anchor = newHandle("Anchor", anchorPlace, look, function(): gestures.Gesture?
		return gestures.anchor(single:get().node)
	end)
	return widgets.tooltip(anchor, "The point of its parent that the node hangs from")
end

local function newLine(color: string, points: () -> { Vector }?): Entity
	return ui.Part({
		LineColor3 = color,
		LineWidth = 1,
		Points = function(): { Vector }
			return placeAll(points() or {})
		end,
	})
end

-- Whether a node draws nothing and has no children, and so could not be found without an outline.
local function isBlank(node: document.Node): boolean
	if #node.children > 0 or shell.Get(node.id, "Text") ~= "" or shell.Get(node.id, "Image") ~= "0" then
		return false
	end

	local components = document.componentsOf(node)
	return not (components.UIFrame or components.UIProgressBar or components.UISlider or components.UIToggle)
		and #(shell.Children(node.id) :: { number }) == 0
		and not document.isRoot(node)
end

local blanks = ui.computed(function(): { string }
	local paths = {}

	document.find(function(node: document.Node): boolean
		if node.isBlank == nil then
			node.isBlank = isBlank(node)
		end
		if node.isBlank then
			table.insert(paths, node.path)
		end
		return #paths == MOST_OUTLINES
	end)
	return paths
end)

local function outlinedSelection(): { string }
	return table.move(document.selection:get(), 1, MOST_OUTLINES, 1, {})
end

function handles.layer(): Entity
	local sizers, guides = {}, {}

	for x = -1, 1 do
		for y = -1, 1 do
			table.insert(sizers, if x ~= 0 or y ~= 0 then newSizer(Vector2.new(x, y)) else nil)
		end
	end
	for axis = 1, 2 do
		guides[axis] = newLine(GUIDE, function(): { Vector }?
			return gestures.guides:get()[axis]
		end)
	end

	return ui.Part({
		ui.anchor("Fill"),
		guides,
		newLine(kit.ACCENT, function(): { Vector }?
			return gestures.band:get()
		end),
		ui.Part({
			Size = UDim2.new(),
			ui.each(blanks, function(path: Readable<string>): Entity
				return handles.outline(path, BLANK, 1)
			end),
			ui.each(outlinedSelection, function(path: Readable<string>): Entity
				return handles.outline(path, kit.ACCENT, 2)
			end),
		}),
		newAnchor(),
		sizers,
	})
end

return handles
