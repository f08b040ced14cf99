--!strict
-- Drag and drop. With keys or a pad, one press picks a thing up, focus carries it, and another puts it down.

local check = require("../check")
local layer = require("./layer")
local reactive = require("../ui/reactive")
local types = require("../types")
local ui = require("../ui")

local CONTEXT = "drag"
local SOURCE = { Payload = "any", Input = "any", OnEnded = "function?" }
local TARGET = { OnDrop = "function", Accepts = "function?" }

type Target = { accepts: ((any) -> boolean)?, dropped: any }
type Carry = {
	source: Entity,
	payload: any,
	root: Entity,
	ghost: Entity,
	outline: Entity,
	finish: (Entity?, Vector?) -> (),
}

local drag = {}

local targets: { [Entity]: Target } = setmetatable({}, { __mode = "k" }) :: any
local dragged = ui.state(nil :: any)
local carry: Carry? = nil
-- When the last drag ended. The press that drops also activates the target, and must
-- not start a new drag.
local endedAt = -1

drag.Dragged = ui.computed(function(): any
	return dragged:get()
end)

-- Ends a drag whose ghost was destroyed by a reload of its script. This handler belongs to the module,
-- and so survives that reload.
local pickedUp = Signal.new()
pickedUp:Connect(function(started: Carry): ()
	while started.root:IsAlive() do
		task.wait()
	end

	if carry == started then
		carry = nil
		dragged:set(nil)
	end
end)

local function isDisabled(node: Entity): boolean
	return layer.closest(node, function(each: Entity): boolean
		return each:HasComponent("UIDisabled")
	end) ~= nil
end

local function targetAt(node: Entity?, payload: unknown): Entity?
	return layer.closest(node, function(each: Entity): boolean
		local target = targets[each]
		return target ~= nil and not isDisabled(each) and (not target.accepts or target.accepts(payload))
	end)
end

-- The drop target under the pointer.
-- A node with a background blocks those behind it, as it does for a click.
local function targetUnderPointer(self: Carry): Entity?
	for _, node in Input.NodesAt(Input.Pointer) do
		if not node:IsDescendantOf(self.root) then
			local target = targetAt(node, self.payload)
			if target or node:HasComponent("UIFrame") and node.BackgroundTransparency < 1 then
				return target
			end
		end
	end
	return nil
end

local function outline(self: Carry, target: Entity?): ()
	self.outline.Visible = target ~= nil

	if target then
		local min, max = layer.bounds(self.root, target)
		ui.apply(self.outline, {
			Position = min,
			Size = max - min,
			CornerRadius = target:HasComponent("UICorner") and target.CornerRadius or 0,
		})
	end
end

local function newGhost(source: Entity, root: Entity): Entity
	local copy = source:Clone()
	for _, node in { copy, table.unpack(copy:GetDescendants()) } do
		node.Scripts, node.Name = nil :: any, "Ghost"
		if node:HasComponent("UIRect") then
			node.UIClickable, node.Focusable = false, false
		end
	end

	ui.apply(copy, { ui.anchor("Fill"), AnchorPoint = Vector2.zero, SizeModeX = "Fixed", SizeModeY = "Fixed" })
	return ui.Part({ Name = "Ghost", Parent = root, Popup = true, Size = source.AbsoluteSize, Opacity = 0.8, copy })
end

local function pickUp(source: Entity, options: types.DragOptions): Carry
	local given = if options.Payload == nil then source else options.Payload
	local payload = reactive.peek(reactive.readable(given))

	local root = layer.over(source, layer.DRAG, "Drag")
	local self: any = { source = source, payload = payload, root = root }
	self.outline =
		ui.Part({ Name = "DropOutline", Parent = root, Popup = true, Style = "DropOutline", Visible = false })
	self.ghost = newGhost(source, root)

	function self.finish(target: Entity?, point: Vector?): ()
		if carry ~= self then
			return
		end

		carry, endedAt = nil, game.RealTime
		root:Destroy()
		dragged:set(nil)

		-- A watcher of Dragged may just have destroyed the target.
		if target and targets[target] then
			targets[target].dropped:Fire(payload, point and target:ToLocal(point))
		end
		if options.OnEnded then
			options.OnEnded(target)
		end
	end

	layer.whileAlive(root, source.Destroying, function(): ()
		self.finish(nil)
	end)

	carry = self
	pickedUp:Fire(self)
	dragged:set(payload)
	return self
end

local function carryByFocus(self: Carry, inputs: { string }, cancel: Action): ()
	local startedAt = game.RealTime

	local function follow(): ()
		local focused = Focus.Current
		if focused then
			self.ghost.Position = layer.bounds(self.root, focused) + Vector2.new(12, -12)
		end
		outline(self, targetAt(focused, self.payload))
	end

	local function putDown(node: Entity?): ()
		if game.RealTime > startedAt then
			self.finish(targetAt(node, self.payload))
		end
	end

	Input.PushContext(CONTEXT)
	self.root.Destroying:Once(function(): ()
		Input.PopContext(CONTEXT)
	end)

	layer.whileAlive(self.root, Input.NodeActivated, putDown)
	layer.whileAlive(self.root, cancel.Began, function(): ()
		self.finish(nil)
	end)
	layer.whileAlive(self.root, Input.InputBegan, function(name: string): ()
		if table.find(inputs, name) then
			putDown(Focus.Current)
		elseif name == "MouseLeft" or table.find(cancel.Inputs, name) then
			self.finish(nil)
		end
	end)

	while carry == self do
		follow()
		task.wait()
	end
end

-- Binding Cancel stops Escape from opening the core menu during a drag.
-- The action is made once, by the module.
local cancel = if game.IsClient then Input.Action("Cancel drag", Input.UI.Cancel.Inputs, CONTEXT) else nil

local INPUTS: { [string]: boolean } = {}
if game.IsClient then
	for _, names in { Input.Key, Input.Button } do
		for _, name in names do
			INPUTS[name] = true
		end
	end
end

function drag.draggable(source: Entity, given: types.DragOptions?): Entity
	check.type(source, "Entity", "widgets.draggable").UIClickable = true
	local options, grip = check.fields(given, SOURCE, "widgets.draggable"), Vector2.zero

	local inputs, madeAt = if typeof(options.Input) == "table" then options.Input else { options.Input }, game.RealTime
	for _, name in inputs do
		if not INPUTS[check.type(name, "string", "widgets.draggable's Input")] then
			check.warn(`widgets.draggable's Input, "{name}", is no key or button; see Input.Key and Input.Button`)
		end
	end

	local function isFree(): boolean
		return not carry and game.RealTime > endedAt
	end

	local function lift(): ()
		if cancel and isFree() then
			cancel.Inputs = Input.UI.Cancel.Inputs
			carryByFocus(pickUp(source, options), inputs, cancel)
		end
	end

	source.Pressed:Connect(function(): ()
		grip = source:ToLocal(Input.Pointer)
	end)
	source.DragStarted:Connect(function(): ()
		if isFree() then
			pickUp(source, options)
		end
	end)
	source.DragMoved:Connect(function(): ()
		if carry and carry.source == source then
			carry.ghost.Position = carry.root:ToLocal(Input.Pointer) - grip
			outline(carry, targetUnderPointer(carry))
		end
	end)
	source.DragEnded:Connect(function(isCancelled: boolean): ()
		if carry and carry.source == source then
			carry.finish(if isCancelled then nil else targetUnderPointer(carry), Input.Pointer)
		end
	end)

	if options.Input then
		layer.whileAlive(source, Input.InputBegan, function(name: string): ()
			-- The press that opens a screen must not also pick up the node that the screen focuses.
			if table.find(inputs, name) and source.IsFocused and game.RealTime > madeAt then
				lift()
			end
		end)
	else
		source.Activated:Connect(function(): ()
			if Input.Device ~= "Pointer" then
				lift()
			end
		end)
	end
	return source
end

function drag.dropTarget(target: Entity, given: types.DropOptions): Entity
	check.type(target, "Entity", "widgets.dropTarget").UIClickable = true
	local options = check.fields(given, TARGET, "widgets.dropTarget")

	-- OnDrop runs through a signal, so that what it creates belongs to the target's
	-- script, not the source's.
	local dropped = Signal.new()
	local connection = dropped:Connect(options.OnDrop)

	targets[target] = { accepts = options.Accepts, dropped = dropped }
	target.Destroying:Once(function(): ()
		connection:Disconnect()
		targets[target] = nil
	end)
	return target
end

return drag
