--!strict
-- The colliders on the canvas, which the toolbar can hide.

local document = require("./document")
local newLines = require("../collider_lines")
local ui = require("@std/ui")
local view = require("./view")
local world = require("./world")

local colliders = { areShown = ui.state(true) }

local function areWanted(): boolean
	if not world.hasSprites:get() or not colliders.areShown:get() then
		return false
	end

	-- Only the file or the view can move them.
	document.nodes:get()
	view.origin:get()
	view.corner:get()
	view.zoom:get()
	return true
end

function colliders.layer(): Entity
	return ui.apply(newLines(areWanted), {
		Position = function(): Vector
			return -view.origin:get()
		end,
	})
end

return colliders
