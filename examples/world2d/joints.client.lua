--!strict
-- A bridge of hinged planks, and a crate that swings on a rope.

local level = require("./level")
local make = require("./make")

local PLANKS = 8

local gap = level:WaitForChild("Bridge")
local size = Vector2.new(gap.Size.X / PLANKS, gap.Size.Y)
local previous: Entity? = nil

for index = 1, PLANKS do
	local plank = make("Sprite", World2D, {
		Name = `Plank{index}`,
		Position = gap.Position + Vector2.new(size.X * (index - 0.5) - gap.Size.X / 2, 0),
		Size = size - Vector2.xAxis,
		Color = "#bd8a52",
		-- Round ends leave no corner to trip on, and damping keeps the bridge calm underfoot.
		Collider = "Capsule",
		Anchored = false,
		LinearDamping = 5,
		AngularDamping = 20,
	})

	-- The first plank has no Other, and so hangs from the world, as the last one's far end does.
	make("Hinge", plank, { Other = previous, Anchor = Vector2.new(-size.X / 2, 0) })
	if index == PLANKS then
		make("Hinge", plank, { Anchor = Vector2.new(size.X / 2, 0) })
	end
	previous = plank
end

local hook = level:WaitForChild("Hook").Position
local weight = make("Crate", World2D, { Name = "Weight", Position = hook + Vector2.new(24, 18) })
local KNOT = Vector2.new(0, -7)
make("Rope", weight, { Anchor = KNOT, OtherAnchor = hook })

local knot = make("Sprite", weight, { Position = KNOT })

-- A joint is not drawn.
function Update()
	local tip = knot.WorldPosition
	Draw.Line(hook.X, hook.Y, tip.X, tip.Y, "#553628")
	Draw.Circle(hook.X, hook.Y, 2, "#2b2138")
end
