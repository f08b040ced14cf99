--!strict
-- The middle of the editor: a hole that the game's own UI and 2D world show through, and what the pointer does there.

local attempt = require("./attempt")
local building = require("./world3d/building")
local commands = require("./commands")
local document = require("./document")
local gestures = require("./gestures")
local handles = require("./handles")
local homes = require("./homes")
local shell = require("@shell")
local kit = require("../kit")
local menu = require("./menu")
local newStage = require("./world3d/stage")
local stacked = require("../stacking")
local ui = require("@std/ui")
local view = require("./view")
local widgets = require("@std/widgets")
local world = require("./world")

local FAR = 1e5
local PIXELS_TO_DOUBLE = 400

-- The file's nodes under a point, topmost first. A hit inside a prefab or a level counts as the node that uses it.
local function nodesAt(point: Vector): { document.Node }
	local byId, found = document.tree:get().byId, world.markedAt(point)

	for _, hit in stacked(shell.NodesAt(point), world.spritesAt(point)) do
		local id: number? = hit
		while id and not byId[id] do
			id = shell.Parent(id)
		end
		if id and not table.find(found, byId[id]) then
			table.insert(found, byId[id])
		end
	end
	return found
end

local function isSelected(node: document.Node): boolean
	return table.find(document.selection:get(), node.path) ~= nil
end

local function isAdding(): boolean
	return Input.IsHeld("Shift") or kit.isCommandHeld()
end

-- Picks the gesture for a drag. Dragging a selected node's child drags that node, so
-- a panel can be moved.
local function beginDrag(start: Vector): gestures.Gesture?
	local under = nodesAt(start)
	if Input.IsHeld("Space") then
		return gestures.pan()
	elseif #under == 0 or Input.IsHeld("Shift") and not isSelected(under[1]) then
		return gestures.select(start)
	end

	local held: document.Node? = under[1]
	while held and not isSelected(held) do
		held = held.parent
	end

	if not held or document.isRoot(held) or document.kindOf(held) == "Container" then
		held = under[1]
		document.select(under[1].path)
	end
	return gestures.move(held :: document.Node, start)
end

-- Four panels that dim the canvas round the previewed window.
-- Overflowing nodes show faintly through them, and a 2D world, which goes on past the window, clearly.
-- The window means nothing to a sprite's prefab, which is not dimmed.
local function newSurround(): { Entity }
	local shades = {}

	for index = 1, 4 do
		local function corners(): (Vector, Vector)
			local min, max = view.place(Vector2.zero), view.place(view.size:get())
			local lows = {
				Vector2.new(-FAR, -FAR),
				Vector2.new(-FAR, max.Y),
				Vector2.new(-FAR, min.Y),
				Vector2.new(max.X, min.Y),
			}
			local highs =
				{ Vector2.new(FAR, min.Y), Vector2.new(FAR, FAR), Vector2.new(min.X, max.Y), Vector2.new(FAR, max.Y) }
			return lows[index], highs[index]
		end

		shades[index] = ui.Frame({
			BackgroundColor3 = "#2b2f3d",
			BackgroundTransparency = function(): number
				return if homes.isSpritePrefab() then 1 elseif world.hasSprites:get() then 0.65 else 0.15
			end,
			Position = function(): Vector
				return (corners())
			end,
			Size = function(): Vector
				local low, high = corners()
				return high - low
			end,
		})
	end
	return shades
end

return function(): Entity
	local pointed = ui.state(nil :: string?)

	local canvas = ui.Part({
		Name = "Canvas",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		ClipsDescendants = true,
		UIClickable = true,
		Focusable = false,
		ui.Part({
			ui.anchor("Fill"),
			Visible = function(): boolean
				return not view.is3D:get()
			end,
			newSurround(),
			handles.outline(pointed, kit.ACCENT, 1),
			handles.layer(),
		}),
		newStage(),
		Pressed = function(): ()
			Focus.Current = nil
		end,
		Activated = function(): ()
			local node = nodesAt(view.pointer())[1]
			document.select(node and node.path, isAdding())
		end,
		RightClicked = function(): ()
			local node = nodesAt(view.pointer())[1]
			if node and not isSelected(node) then
				document.select(node.path)
			end
			menu.open(Input.Pointer)
		end,
	})
	gestures.follow(canvas, beginDrag)

	widgets.dropTarget(canvas, {
		Accepts = function(payload: any): boolean
			return payload.fields ~= nil
		end,
		OnDrop = function(payload: any): ()
			if building.takes(payload.fields) then
				return attempt(building.add, payload.name, payload.fields, { point = Input.Pointer })
			end

			local point = view.pointer()
			attempt(commands.addNear, payload.name, payload.fields, nodesAt(point)[1], point)
		end,
	})

	local function isUnderPointer(): boolean
		local top: Entity? = Input.NodesAt(Input.Pointer)[1]
		return not view.is3D:get() and top ~= nil and (top == canvas or top:IsDescendantOf(canvas))
	end

	Input.WheelTurned:Connect(function(delta: Vector): ()
		if isUnderPointer() and not gestures.isUnderWay() then
			view.pan(Vector2.new(-delta.X, 0))
			view.zoomTo(view.zoom:get() * 2 ^ (-delta.Y / PIXELS_TO_DOUBLE), canvas:ToLocal(Input.Pointer))
		end
	end)

	Input.InputBegan:Connect(function(name: string): ()
		local pan = if name == "MouseMiddle" and isUnderPointer() then gestures.pan() else nil
		while pan and Input.IsHeld("MouseMiddle") do
			pan()
			task.wait()
		end
	end)

	local lastPointer: Vector? = nil
	kit.every(0, canvas, function(): ()
		view.origin:set(canvas.AbsolutePosition)
		view.room:set(canvas.AbsoluteSize)

		if lastPointer ~= Input.Pointer then
			local node = if canvas.IsHovered and not canvas.IsPressed then nodesAt(view.pointer())[1] else nil
			lastPointer = Input.Pointer
			pointed:set(if node then node.path else nil)
		end
	end)

	ui.watch(document.nodes, function(): ()
		lastPointer = nil
	end, canvas)
	return canvas
end
