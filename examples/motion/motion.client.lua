--!strict
-- A race between the easing curves, and buttons whose style has a transition.

type Curve = "Linear" | "Sine" | "Quad" | "Cubic" | "Expo" | "Back" | "Elastic" | "Bounce" | "Step"
type Ease = "In" | "Out" | "InOut"

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local CURVES: { Curve } = { "Linear", "Sine", "Quad", "Cubic", "Expo", "Back", "Elastic", "Bounce", "Step" }
local DISTANCE, SECONDS = 540, 1.5

Styles.Define("TextButton", { TextSize = 20, Transition = 0.15, WhenPressed = { Scale = 0.92 } })

local root = make("ScreenGui", game.Overlay, { Style = "Backdrop", DesignSize = Vector2.new(1280, 720) })
root.Align, root.Justify, root.Spacing = "Center", "Center", 24

local header = make("Part", root, { Size = Vector2.new(1104, 52), Axis = "Horizontal", Align = "Center", Spacing = 16 })
local heading = make("TextLabel", header, { Style = "Heading", TextSize = 40, SizeModeX = "Grow" })
local panel = make("Frame", root, { Style = "Panel", Size = Vector2.new(1104, 528), Justify = "SpaceAround" })
local runners: { Entity } = {}

for index, curve in CURVES do
	local lane = make("Part", panel, { Size = UDim2.new(1, 0, 0, 32) })
	make("TextLabel", lane, { Text = curve, TextSize = 22, Position = Vector2.new(8, 3) })

	local track = make("Frame", lane, { Position = Vector2.new(296, 14), Size = Vector2.new(DISTANCE, 4) })
	track.BackgroundColor3, track.CornerRadius = "#3d4358", 2

	runners[index] = make("Frame", track, {
		Name = curve,
		Position = UDim2.fromScale(0, 0.5),
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = Vector2.new(32, 32),
		CornerRadius = 16,
		BackgroundColor3 = Color3.fromHSV(index / #CURVES, 0.55, 1),
	})
end

-- A new tween of a property replaces the old, so a race can start in the middle of another.
local function race(ease: Ease): ()
	heading.Text = `Ease {ease}`

	for index, runner in runners do
		runner.Offset = Vector2.zero
		Tween.TweenProperty(runner, "Offset", Vector2.new(DISTANCE, 0), SECONDS):SetTrans(CURVES[index]):SetEase(ease)
	end
end

local function addButton(ease: Ease): ()
	make("TextButton", header, { Name = ease, Text = ease, Size = Vector2.new(128, 52) }).Activated:Connect(
		function(): ()
			race(ease)
		end
	)
end

addButton("In")
addButton("Out")
addButton("InOut")

header:WaitForChild("Out"):CaptureFocus()
race("Out")
