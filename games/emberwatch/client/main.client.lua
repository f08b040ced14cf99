--!strict
-- Shows the screen that applies, and runs each frame in order.

local events = require("../events")
local figures = require("./figures")
local markers = require("./markers")
local model = require("./model")
local parts = require("./parts")
local pilot = require("./pilot")
local tells = require("./tells")
local ui = require("@std/ui")
local view = require("./view")

local function Layer(isShown: () -> boolean, build: () -> Entity): Entity
	return ui.Part({ ui.anchor("Fill"), ui.show(isShown, build) })
end

local function isPlaying(): boolean
	return model.isPlaying:get()
end

local function isAtTitle(): boolean
	return not isPlaying()
end

local function isAtEnding(): boolean
	return isPlaying() and model.isOver:get()
end

local function isOpen(dialog: string): () -> boolean
	return function(): boolean
		return model.dialog:get() == dialog
	end
end

ui.ScreenGui({
	Parent = game.Overlay,
	DesignSize = Vector2.new(1280, 720),
	Layer(isPlaying, require("./screens/guide")),
	Layer(isPlaying, require("./screens/hud")),
	Layer(isPlaying, require("./screens/touch")),
	Layer(isAtTitle, require("./screens/title")),
	Layer(isAtEnding, require("./screens/ending")),
	Layer(isOpen("menu"), require("./screens/menu")),
	Layer(isOpen("online"), require("./screens/online")),
})

Input.Cursor = "Crosshair"
Input.Action("Menu", { "Escape", "PadStart" }).Began:Connect(parts.opener("menu"))

ui.watch(model.dialog, function(dialog: string?): ()
	events.Pause:FireServer(dialog == "menu" and isPlaying())
end)

function Update(dt: number, realDt: number): ()
	model.poll()
	pilot.update(dt)
	figures.update(dt)
	tells.update()
	markers.update()
	view.update(realDt)
end
