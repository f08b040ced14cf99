--!strict
-- The fade that hides a change of map or screen. Both calls wait for it.

local look = require("./look")
local ui = require("@std/ui")

local SECONDS = 0.25

local curtain = {}
local cloth = ui.Frame({
	ui.anchor("Fill"),
	Parent = look.layer("Curtain", 5),
	BackgroundColor3 = "#120c20",
	Opacity = 0,
	Visible = false,
})

function curtain.close(): ()
	cloth.Visible = true
	Tween.TweenProperty(cloth, "Opacity", 1, SECONDS).Finished:Wait()
end

function curtain.open(): ()
	Tween.TweenProperty(cloth, "Opacity", 0, SECONDS).Finished:Wait()
	cloth.Visible = false
end

return curtain
