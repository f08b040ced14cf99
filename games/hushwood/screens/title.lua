--!strict
-- The title screen. It returns true for a new game, and false to continue the saved one.

local look = require("./look")
local modal = require("./modal")
local progress = require("../rules/progress")
local settings = require("./settings")
local ui = require("@std/ui")

local function confirmStartingOver(): boolean
	return modal.show("Confirm", function(close: modal.Close): Props
		return {
			look.panel(600, {
				look.label("Heading", "title.again"),
				look.label("Body", "title.warning", { SizeModeX = "Grow", TextWrapped = true }),
				ui.Row({
					SizeModeX = "Grow",
					Spacing = 14,
					OuterMargin = Rect.new(0, 14, 0, 0),
					look.button("menu.back", close),
					look.button("title.erase", function(): ()
						close(true)
					end),
				}),
			}),
		}
	end) == true
end

local function build(close: modal.Close): Props
	local isSaved = progress.isSaved()
	local resume = look.button("title.continue", function(): ()
		close(false)
	end, { Disabled = not isSaved, LayoutOrder = if isSaved then -1 else 0 })

	return {
		BackgroundTransparency = 0.05,
		GradientColor3 = look.INK,
		GradientTransparency = 1,
		GradientAngle = 0,
		Cancelled = function(): () end,

		ui.Column({
			ui.anchor("Left", 70),
			Spacing = 6,
			look.label("Heading", "Hushwood", { TextSize = 120, TextStrokeColor3 = look.INK, TextStrokeWidth = 6 }),
			look.label("Body", "title.tagline", { TextStrokeColor3 = look.INK, TextStrokeWidth = 3 }),
			ui.Frame({
				Style = "Panel",
				Size = Vector2.new(360, 0),
				SizeModeY = "Fit",
				OuterMargin = Rect.new(0, 40, 0, 0),
				Spacing = 12,
				look.button("title.new", function(): ()
					if not isSaved or confirmStartingOver() then
						close(true)
					end
				end),
				resume,
				look.button("menu.settings", settings),
				look.button("Quit", game.Quit),
			}),
		}),
	}
end

return function(): boolean
	return modal.show("Title", build)
end
