--!strict
-- The root, which covers the window, and the places on the stage of 1280 by 720 at its centre.

local ui = require("@std/ui")

local stage = {}

stage.SIZE = Vector2.new(1280, 720)
stage.PILE = Vector2.new(490, 300)
stage.DECK = Vector2.new(272, 300)

local MY_PLACE = Vector2.new(92, 604)
local LEFT, TOP, RIGHT = Vector2.new(92, 220), Vector2.new(490, 54), Vector2.new(884, 220)
local RIVAL_PLACES = { { TOP }, { LEFT, RIGHT }, { LEFT, TOP, RIGHT } }

stage.root = ui.ScreenGui({ Name = "Jetsam", Parent = game.Overlay, DesignSize = stage.SIZE })

-- Each player sits at the bottom of their own screen, and the seats run clockwise from there.
function stage.placeOf(seat: number, mySeat: number, seatCount: number): Vector
	return RIVAL_PLACES[seatCount - 1][(seat - mySeat) % seatCount] or MY_PLACE
end

-- The properties that centre a node on a point.
function stage.at(point: Vector): Props
	return { Position = point, AnchorPoint = Vector2.new(0.5, 0.5) }
end

function stage.Area(contents: Props): Entity
	return ui.Part({ ui.anchor("Center"), Size = stage.SIZE, contents })
end

return stage
