--!strict
-- The 3D view, which covers the canvas while it is chosen, and what the pointer does there.

local attempt = require("../attempt")
local building = require("./building")
local camera = require("./camera")
local commands = require("../commands")
local document = require("../document")
local drags = require("./drags")
local flying = require("./flying")
local gestures = require("../gestures")
local gizmo = require("./gizmo")
local kit = require("../../kit")
local markers = require("./markers")
local menu = require("../menu")
local outlines = require("./outlines")
local parts = require("./parts")
local scene = require("../scene")
local space3 = require("./space3")
local surfaces = require("./surfaces")
local ui = require("@std/ui")
local view = require("../view")
local widgets = require("@std/widgets")
local wires = require("./wires")

local HINT = "Right-drag looks · W A S D Q E fly · middle-drag orbits · F frames · Ctrl drags freely"

local function isAdding(): boolean
	return Input.IsHeld("Shift") or kit.isCommandHeld()
end

-- Whether the selection has reached a group, so that a click picks what is in it. A group round the whole level
-- always counts as entered.
local function isEntered(group: document.Node): boolean
	if group == parts.outermost() then
		return true
	end

	for _, path in document.selection:get() do
		if scene.isWithin(path, group.path) and not (path == group.path and isAdding()) then
			return true
		end
	end
	return false
end

-- What a click selects: a marker, or else the outermost group round a part that has not been entered.
local function pick(point: Vector): document.Node?
	local marked = markers.at(point)
	local node = marked or parts.at(point)[1]
	local above = if node and not marked and not Input.IsHeld("Alt") then node.parent else nil

	while above do
		if parts.CARRIERS[parts.roleOf(above) or ""] and not isEntered(above) then
			node = above
		end
		above = above.parent
	end
	return node
end

local function pan(): gestures.Gesture
	local slide, last = flying.panner(), Input.Pointer

	return function(): ()
		slide(Input.Pointer - last)
		last = Input.Pointer
	end
end

-- Only what is already selected slides, since a level leaves no empty space for a selection box to start from.
local function beginDrag(pressed: Vector): gestures.Gesture?
	local start = view.origin:get() + view.place(pressed)
	local handle, marked = gizmo.at(start), markers.at(start)
	local held = marked or parts.at(start)[1]

	if Input.IsHeld("Space") then
		return pan()
	elseif handle then
		gizmo.lit:set(handle.name)
		return handle.begin(start)
	elseif held and surfaces.isInSelection(held) and not Input.IsHeld("Shift") then
		local pose = marked and parts.pose(marked)
		if pose then
			return drags.moveAcross(start, pose.own.Origin, space3.WORLD.X, space3.WORLD.Z)
		end
		return drags.slide(start, camera.pointUnder(start))
	end
	return drags.select(start)
end

local function newCaption(): Entity
	return kit.text("RowText", function(): string
		return drags.caption:get() or HINT
	end, {
		ui.anchor("BottomLeft", 6),
		Name = "Readout",
		Padding = Rect.new(6, 2, 6, 2),
		CornerRadius = 4,
		BackgroundColor3 = "#12141b",
		BackgroundTransparency = 0.3,
		TextSize = function(): number
			return if drags.caption:get() then 18 else 12
		end,
	})
end

local function newBand(): Entity
	return ui.Part({
		Size = UDim2.new(),
		LineColor3 = kit.ACCENT,
		LineWidth = 1,
		Position = function(): Vector
			return -view.origin:get()
		end,
		Points = function(): { Vector }
			return gestures.band:get() or {}
		end,
	})
end

local function drop(payload: any): ()
	if building.takes(payload.fields) then
		return attempt(building.add, payload.name, payload.fields, { point = Input.Pointer })
	end

	-- A panel goes on the selected part.
	local under = parts.at(Input.Pointer)[1]
	document.select(under and under.path)
	attempt(commands.addNear, payload.name, payload.fields)
end

return function(): Entity
	local pointed = ui.state(nil :: string?)

	local stage = ui.Part({
		ui.anchor("Fill"),
		Name = "Stage",
		Visible = view.is3D,
		UIClickable = true,
		Focusable = false,
		wires.layer("Grid lines", outlines.grid),
		wires.layer("Pointed", function(): { wires.Wire }
			return outlines.ofPointed(pointed:get())
		end),
		wires.layer("Outlines", outlines.ofSelection),
		markers.layer(),
		gizmo.layer(),
		newBand(),
		newCaption(),
		Pressed = function(): ()
			Focus.Current = nil
		end,
		Activated = function(): ()
			local node = pick(Input.Pointer)

			-- A click on a handle keeps the selection, but may still go further into it.
			if not gizmo.at(Input.Pointer) or markers.at(Input.Pointer) or node and surfaces.isInSelection(node) then
				document.select(node and node.path, isAdding())
			end
		end,
		RightClicked = function(): ()
			if flying.hasFlown then
				return
			end

			local under = markers.at(Input.Pointer) or parts.at(Input.Pointer)[1]
			if under and not surfaces.isInSelection(under) then
				document.select((pick(Input.Pointer) :: document.Node).path)
			end
			menu.open(Input.Pointer)
		end,
	})
	gestures.follow(stage, beginDrag)

	widgets.dropTarget(stage, {
		Accepts = function(payload: any): boolean
			return payload.fields ~= nil
		end,
		OnDrop = drop,
	})

	flying.listen(function(): boolean
		local top: Entity? = Input.NodesAt(Input.Pointer)[1]
		return top ~= nil and (top == stage or top:IsDescendantOf(stage))
	end)

	kit.every(0, stage, function(): ()
		if not view.is3D:get() or gestures.isUnderWay() then
			return pointed:set(nil)
		end

		local isPointing = stage.IsHovered and not Input.IsHeld("MouseRight") and not Input.IsHeld("MouseMiddle")
		local handle = if isPointing then gizmo.at(Input.Pointer) else nil
		local node = if isPointing and not handle then pick(Input.Pointer) else nil

		gizmo.lit:set(handle and handle.name)
		pointed:set(node and node.path)
		drags.caption:set(nil)
	end)
	return stage
end
