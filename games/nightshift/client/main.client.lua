--!strict
-- Shows the screens that apply, and runs each frame in order.

local controls = require("./controls")
local effects = require("./effects")
local events = require("../events")
local gun = require("./gun")
local model = require("./model")
local parts = require("./parts")
local radar = require("./screens/radar")
local settings = require("./settings")
local sights = require("./screens/sights")
local touch = require("./screens/touch")
local ui = require("@std/ui")
local view = require("./view")

local BLAST_FELT_WITHIN = 20

local me = Players.LocalPlayer

local function Layer(isShown: () -> boolean, build: () -> Entity): Entity
	return ui.Part({ ui.anchor("Fill"), ui.show(isShown, build) })
end

local function isAtTitle(): boolean
	return not model.isOnDuty:get()
end

local function isAtEnding(): boolean
	return not isAtTitle() and model.isReportDue:get()
end

local function isPlaying(): boolean
	return not isAtTitle() and model.phase:get() ~= "over"
end

local function isOpen(dialog: string): () -> boolean
	return function(): boolean
		return model.dialog:get() == dialog
	end
end

local function use(): ()
	local gate = model.gate:get()
	if model.kiosk:get() then
		model.dialog:set("shop")
	elseif gate and me.attr.money >= gate.attr.price then
		events.OpenGate:FireServer()
	elseif gate then
		Sound.Play("assets/sounds/refuse.wav")
	end
end

ui.ScreenGui({
	Parent = game.Overlay,
	DesignSize = Vector2.new(1280, 720),
	SafeArea = true,
	Layer(isPlaying, sights.build),
	Layer(isPlaying, require("./screens/hud")),
	Layer(isPlaying, radar.build),
	Layer(isPlaying, touch.build),
	Layer(isAtTitle, require("./screens/title")),
	Layer(isAtEnding, require("./screens/ending")),
	Layer(isOpen("shop"), require("./screens/shop")),
	Layer(isOpen("menu"), require("./screens/menu")),
	Layer(isOpen("online"), require("./screens/online")),
})

controls.use.Began:Connect(use)
controls.menu.Began:Connect(parts.opener("menu"))

ui.watch(model.dialog, function(dialog: string?): ()
	events.Pause:FireServer(dialog ~= nil and isPlaying())
end)

ui.watch(model.wave, function(wave: number?): ()
	if wave and model.isOnDuty:get() then
		settings.bestWave:set(math.max(settings.bestWave:get(), wave))
	end
end)

events.Fired.OnClientEvent:Connect(function(shooter: Entity?, weapon: string, origin: Vector, direction: Vector): ()
	if shooter and shooter ~= me and shooter.Character then
		effects.shot(shooter.Character, weapon, origin, direction)
	end
end)

events.Blast.OnClientEvent:Connect(function(position: Vector): ()
	effects.blast(position)
	view.shake(2 * math.max(0, 1 - (position - World.Camera.Position).Magnitude / BLAST_FELT_WITHIN))
end)

events.Hurt.OnClientEvent:Connect(function(): ()
	view.shake(0.8)
end)

function Update(dt: number): ()
	model.poll()
	if model.dialog:get() == "shop" and not model.kiosk:get() then
		parts.closeDialog()
	end

	touch.update()
	view.update(dt)
	gun.update(dt)
	sights.update(dt)
	radar.update()
end
