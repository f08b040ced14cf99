--!strict
-- What is drawn round the selection: outlines, the handles that resize and turn, the anchor, and guides.

local arrange = require("./arrange")
local colliders = require("./colliders")
local document = require("./document")
local gestures = require("./gestures")
local shell = require("@shell")
local kit = require("../kit")
local newMarkers = require("./markers")
local parts = require("./world3d/parts")
local posing = require("./posing")
local space = require("../space")
local ui = require("@std/ui")
local view = require("./view")
local widgets = require("@std/widgets")
local world = require("./world")

local SIZE = 9
-- How far the handle that turns a sprite is from its top edge.
local TURNER_REACH = 34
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
			local points = kit.outline(node and node.id)
			return placeAll(if node and #points == 0 then world.outline(node) else points)
		end),
	})
end

local single = measured(function(): any
	local selected = document.selected()
	local pose = #selected == 1 and arrange.pose(selected[1])
	return pose and { node = selected[1], pose = pose }
end)

-- The one selected sprite, if that is what is selected.
local singleSprite = measured(function(): { node: document.Node, pose: posing.Pose }?
	local selected = if world.hasSprites:get() then document.selected() else {}
	local pose = if #selected == 1 then posing.pose(selected[1]) else nil
	return pose and { node = selected[1], pose = pose }
end)

-- The place on the canvas node that is `reach` of the editor's pixels out from a side of a sprite.
local function beside(pose: posing.Pose, side: Vector, reach: number): Vector
	local function place(point: Vector): Vector
		return view.place(pose.toCanvas(space.place(pose.own, point)))
	end

	-- A long step keeps the direction exact far from the origin. A sprite that is scaled to zero has none.
	local function direction(axis: Vector): Vector
		local step = place(axis * 1024) - place(Vector2.zero)
		return if step == Vector2.zero then axis else vector.normalize(step)
	end

	local outwards = direction(Vector2.new(1, 0)) * side.X + direction(Vector2.new(0, 1)) * side.Y
	return place(posing.pointOn(pose, side)) + outwards * reach
end

local function newHandle(
	name: string,
	place: Readable<Vector?>,
	props: Props,
	begin: (start: Vector) -> gestures.Gesture?
): Entity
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
		local chosen, sprite = single:get(), singleSprite:get()
		if sprite and sprite.pose.sizedBy then
			return beside(sprite.pose, side, SIZE // 2 - 1)
		elseif not chosen then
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
			local sprite = singleSprite:get()
			return if sprite then gestures.resizeSprite(sprite.node, side) else gestures.resize(single:get().node, side)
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

-- The round handle that turns a sprite, on its stalk, and a dot at the point that it turns about.
local function newTurner(): Entity
	local up = Vector2.new(0, -1)

	local function placed(placeOf: (posing.Pose) -> Vector): Readable<Vector?>
		return measured(function(): Vector?
			local sprite = singleSprite:get()
			return sprite and placeOf(sprite.pose)
		end)
	end

	local tip = placed(function(pose: posing.Pose): Vector
		return beside(pose, up, TURNER_REACH)
	end)
	local foot = placed(function(pose: posing.Pose): Vector
		return beside(pose, up, if pose.sizedBy then 0 else world.MARKER_RADIUS * 2)
	end)
	local pivot = placed(function(pose: posing.Pose): Vector
		return view.place(pose.toCanvas(pose.position))
	end)

	local look = { Size = Vector2.one * 13, CornerRadius = 7, BackgroundColor3 = kit.ACCENT, BorderSizePixel = 1 }
	local handle = newHandle("Turn", tip, look, function(start: Vector): gestures.Gesture?
		local sprite = singleSprite:get()
		return sprite and gestures.turn(sprite.node, start)
	end)

	return ui.Part({
		Size = UDim2.new(),
		LineColor3 = kit.ACCENT,
		LineWidth = 1,
		Points = function(): { Vector }
			return { foot:get(), tip:get() } :: any
		end,
		ui.Frame({
			AnchorPoint = Vector2.one / 2,
			Size = Vector2.one * 5,
			CornerRadius = 3,
			BackgroundColor3 = kit.WARNING,
			Visible = function(): boolean
				local sprite = singleSprite:get()
				return sprite ~= nil and sprite.pose.sizedBy ~= nil
			end,
			Position = function(): Vector
				return pivot:get() or Vector2.zero
			end,
		}),
		handle,
	})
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
	if
		#node.children > 0
		or parts.roleOf(node)
		or shell.Get(node.id, "Text") ~= ""
		or shell.Get(node.id, "Image") ~= "0"
	then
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
		colliders.layer(),
		ui.Part({ Size = UDim2.new(), newMarkers() }),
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
		ui.Part({ Size = UDim2.new(), ui.show(singleSprite, newTurner) }),
		sizers,
	})
end

return handles
