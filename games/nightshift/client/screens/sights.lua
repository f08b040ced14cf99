--!strict
-- What shows at the middle of the screen: the crosshair, hit markers, takings, and where a blow came from. It is lines
-- and text, since a node with a background would take the pointer.

local events = require("../../events")
local look = require("../look")
local model = require("../model")
local ui = require("@std/ui")

local MARKER_SECONDS, WARNING_SECONDS, TAKINGS_SECONDS = 0.3, 1.2, 1.2

local sights = {}
local marker, markerColor = ui.state(0), ui.state(look.PAPER)
local warning, bearing = ui.state(0), ui.state(0)
local takings, takingsShown = ui.state(0), ui.state(0)
local attackedFrom = Vector3.zero

local function Line(points: { Vector }, width: number, color: Bindable<string>, more: Props?): Entity
	return ui.Part({ Points = points, LineWidth = width, LineColor3 = color, more })
end

local function Cross(from: number, to: number, width: number, color: Bindable<string>): { Entity }
	local arms = {}
	for index, way in { Vector2.xAxis, Vector2.yAxis, -Vector2.xAxis, -Vector2.yAxis } do
		arms[index] = Line({ way * from, way * to }, width, color)
	end
	return arms
end

function sights.build(): Entity
	return ui.Part({
		Position = UDim2.fromScale(0.5, 0.5),
		Visible = function(): boolean
			return not model.isDown:get()
		end,
		ui.Part({ Opacity = 0.5, Cross(4, 12, 4, look.INK) }),
		Cross(5, 11, 2, look.PAPER),
		ui.Part({ Name = "HitMarker", Rotation = 45, Opacity = marker, Cross(11, 22, 3, markerColor) }),
		Line({ Vector2.new(-50, -130), Vector2.new(0, -152), Vector2.new(50, -130) }, 8, look.RED, {
			Name = "Warning",
			Rotation = bearing,
			Opacity = warning,
		}),
		ui.TextLabel({
			Style = "Body",
			Position = UDim2.fromOffset(34, 14),
			TextColor3 = look.AMBER,
			Bold = true,
			Opacity = takingsShown,
			Text = function(): string
				return `+${takings:get()}`
			end,
		}),
	})
end

function sights.update(dt: number): ()
	marker:set(math.max(0, marker:get() - dt / MARKER_SECONDS))
	warning:set(math.max(0, warning:get() - dt / WARNING_SECONDS))
	takingsShown:set(math.max(0, takingsShown:get() - dt / TAKINGS_SECONDS))

	local camera, character = World.Camera, Players.LocalPlayer.Character
	if character and warning:get() > 0 then
		local way = attackedFrom - character.Position
		bearing:set(math.deg(math.atan2(way.X, -way.Z)) + camera.Orientation.Y)
	end

	-- The shader costs a pass over the whole picture, so it is on only while it shows.
	local pain = if model.isOnDuty:get() then math.max(warning:get() * 0.6, 1 - model.health:get() * 2) else 0
	camera.attr.pain = pain
	camera.Shader = if pain > 0 then "shaders/pain.wgsl" else ""
end

events.Struck.OnClientEvent:Connect(function(isHeadshot: boolean, isKill: boolean): ()
	marker:set(1)
	markerColor:set(if isKill then look.RED elseif isHeadshot then look.AMBER else look.PAPER)
end)

events.Hurt.OnClientEvent:Connect(function(from: Vector): ()
	attackedFrom = from
	warning:set(1)
end)

local lastMoney: number? = nil
ui.watch(model.money, function(money: number?): ()
	if money and lastMoney and money > lastMoney and model.wave:get() > 0 then
		takings:set(money - lastMoney + (if takingsShown:get() > 0 then takings:get() else 0))
		takingsShown:set(1)
	end
	lastMoney = money
end)

return sights
