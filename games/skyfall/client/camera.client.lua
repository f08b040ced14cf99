--!strict
-- The camera follows the player in the lobby. Elsewhere it holds one view, so that the whole floor can be read.

local model = require("./model")
local places = require("../places")
local settings = require("./settings")
local ui = require("@std/ui")

type View = { from: Vector, at: Vector, sway: number }

local VIEWS: { [string]: View } = {
	title = { from = Vector3.new(-3, 8, 23), at = Vector3.new(-7, 0.5, -2), sway = 2 },
	match = { from = Vector3.new(0, 10.6, 17), at = Vector3.new(0, 0.6, -0.9), sway = 0 },
	podium = {
		from = places.GALLERY + Vector3.new(1.8, 3.2, 10),
		at = places.GALLERY + Vector3.new(2.5, 2.3, 0),
		sway = 0.6,
	},
}
local SHAKE_SECONDS = 0.4

local camera = World.Camera :: Entity
local shakesUntil = 0

camera.FieldOfView = 52

ui.watch(model.stage, function(stage: string): ()
	if stage == "lobby" then
		camera.Position = nil
		camera.Orientation, camera.OrbitDistance = Vector3.new(-8, 0, 0), 6.5
	end
end)

ui.watch(model.phase, function(phase: string): ()
	if phase == "drop" and settings.shakes:get() and model.stage:get() == "match" then
		shakesUntil = game.Time + SHAKE_SECONDS
		Input.Rumble(0.5, SHAKE_SECONDS)
	end
end)

function Update(): ()
	local view = VIEWS[model.stage:get()]
	if view then
		local shake = Vector3.new(0, math.max(0, shakesUntil - game.Time) * 0.4 * math.sin(game.Time * 60), 0)
		camera.Position = view.from + Vector3.new(view.sway * math.sin(game.Time * 0.25), 0, 0) + shake
		camera:LookAt(view.at + shake)
	end
end
