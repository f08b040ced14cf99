--!strict
-- Panels in the 3D world: one on each face of a crate, and a tag inside it.

local parts = require("../parts")
local ui = require("@std/ui")

local FACES = { "Front", "Back", "Left", "Right", "Top", "Bottom" }
local TAG_RANGE = 9

return function(): Entity
	local turn, tilt, distance, isOnTop = ui.state(3), ui.state(2), ui.state(1), ui.state(true)
	local crate = ui.Part({
		Name = "Crate",
		Parent = World,
		Size = Vector3.new(2, 2, 2),
		Color = parts.GOLD,
		Orientation = function(): Vector
			return Vector3.new(10 * tilt:get(), -10 * turn:get(), 0)
		end,
		Position = function(): Vector
			return Vector3.new(1.2, 0, -distance:get())
		end,

		ui.BillboardGui({
			DesignSize = Vector2.new(120, 32),
			AlwaysOnTop = isOnTop,
			MaxDistance = TAG_RANGE,
			parts.block("Inside the crate", parts.RED, ui.anchor("Fill")),
		}),
	})

	for _, face in FACES do
		ui.SurfaceGui({
			Parent = crate,
			SurfaceFace = face,
			DesignSize = Vector2.new(280, 280),
			ui.TextButton({ ui.anchor("Top", 16), Text = face, TextSize = 28 }),
		})
	end

	local camera = World.Camera :: Entity
	camera.Position, camera.FieldOfView = Vector3.new(0, 0, 5), 45
	camera:LookAt(Vector3.zero)

	return parts.page({
		Destroying = function(): ()
			crate:Destroy()
		end,

		parts.card("Panels in the world", {
			MaxSize = Vector2.new(405, 0),
			parts.sample("SurfaceFace", {
				ui.Slider({ Steps = 37, Value = turn, SizeModeX = "Grow", AccessibleName = "Turn" }),
				ui.Slider({ Steps = 37, Value = tilt, SizeModeX = "Grow", AccessibleName = "Tilt" }),
			}),
			parts.sample("AlwaysOnTop", { ui.Toggle({ Text = "Show the tag through the crate", On = isOnTop }) }),
			parts.sample(`A MaxDistance of {TAG_RANGE} metres`, {
				ui.Slider({
					Name = "Distance",
					Steps = 9,
					Value = distance,
					SizeModeX = "Grow",
					AccessibleName = "Distance",
				}),
			}),
		}),
	})
end
