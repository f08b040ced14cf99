--!strict
-- A stick and a button for fingers. Each drives actions, and shows while the player is using a touch screen.

local check = require("../check")
local layer = require("./layer")
local props = require("./props")
local types = require("../types")
local ui = require("../ui")

local STICK_SIZE, BUTTON_SIZE = 132, 76
-- As shares of the stick's width: the knob's width, and how far it goes from the middle.
local KNOB, REACH = 0.45, 0.35
local DEAD_ZONE = 0.15
local WAYS: { [string]: Vector } =
	{ Up = -Vector2.new(0, 1), Down = Vector2.new(0, 1), Left = -Vector2.new(1, 0), Right = Vector2.new(1, 0) }

local touch = {}

local function action(value: any, what: string): Action?
	local isAction = pcall(function(): ()
		assert(type(value.Drive) == "function", "not an action")
	end)
	if value ~= nil and not isAction then
		check.fail(`{what} expects an action, from Input.Action, got {typeof(value)}`)
	end
	return value
end

local function newControl(defaults: types.Props, own: any, rest: types.Props, children: { any }): Entity
	local isTouch = ui.state(Input.IsTouch)
	local control = ui.TextButton({
		{ Style = "TouchControl", Text = "", Focusable = false, SizeModeX = "Fixed", SizeModeY = "Fixed" },
		defaults,
		rest,
		children,
		Visible = function(): boolean
			return isTouch:get() and own.Visible:get()
		end,
	})

	layer.whileAlive(control, Input.InputBegan, function(): ()
		isTouch:set(Input.IsTouch)
	end)
	return control
end

local function onLetGo(control: Entity, letGo: () -> ()): ()
	control.Released:Connect(letGo)
	control.Destroying:Once(letGo)
end

local function pointOn(control: Entity): Vector
	for _, finger in Input.Touches do
		if finger.Node == control then
			return finger.Position
		end
	end
	return Input.Pointer
end

local STICK_FIELDS = { Up = action, Down = action, Left = action, Right = action, Visible = props.readable(true) }

function touch.stick(given: types.Props): Entity
	local own, rest, children = props.take(given, "TouchStick", STICK_FIELDS)
	local knob = ui.Frame({
		Name = "Knob",
		Style = "TouchKnob",
		Position = UDim2.fromScale(0.5, 0.5),
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = UDim2.fromScale(KNOB, KNOB),
	})
	table.insert(children, knob)
	local defaults = { Name = "TouchStick", AccessibleName = "Stick", Size = UDim2.fromOffset(STICK_SIZE, STICK_SIZE) }
	local stick = newControl(defaults, own, rest, children)

	local function push(by: Vector): ()
		if knob:IsAlive() then
			knob.Position = UDim2.fromScale(0.5 + by.X * REACH, 0.5 + by.Y * REACH)
		end
		for name, way in WAYS do
			if own[name] then
				own[name]:Drive(if vector.magnitude(by) < DEAD_ZONE then 0 else math.clamp(vector.dot(by, way), 0, 1))
			end
		end
	end

	local function follow(): ()
		local size = stick.AbsoluteSize
		local by = (stick:ToLocal(pointOn(stick)) - size / 2) / math.max(1, size.X * REACH)
		push(by / math.max(1, vector.magnitude(by)))
	end

	stick.Pressed:Connect(follow)
	stick.DragMoved:Connect(follow)
	onLetGo(stick, function(): ()
		push(Vector2.zero)
	end)
	return stick
end

local BUTTON_FIELDS = { Action = action, Visible = props.readable(true) }

function touch.button(given: types.Props): Entity
	local own, rest, children = props.take(given, "TouchButton", BUTTON_FIELDS)
	if not own.Action then
		check.fail("TouchButton needs an Action, from Input.Action")
	end

	local defaults = { Name = "TouchButton", Text = own.Action.Name, Size = UDim2.fromOffset(BUTTON_SIZE, BUTTON_SIZE) }
	local button = newControl(defaults, own, rest, children)

	button.Pressed:Connect(function(): ()
		own.Action:Drive(1)
	end)
	onLetGo(button, function(): ()
		own.Action:Drive(0)
	end)
	return button
end

return touch
