--!strict
-- The last card, which tells what became of the Toad King.

local look = require("./look")
local modal = require("./modal")
local progress = require("../rules/progress")
local ui = require("@std/ui")

local CAST = { "smith", "trader", "elder", "hero", "child", "witch", "toad" }

local function epilogue(): string
	if progress.has("gaveEarmuffs") then
		return "ending.earmuffs"
	end

	return if progress.has("promisedQuiet") then "ending.softly" else "ending.tough"
end

local function build(close: modal.Close): Props
	local portraits = ui.Row({ Spacing = 10 })
	for _, person in CAST do
		ui.ImageLabel({
			Parent = portraits,
			Image = `assets/portraits/{person}.png`,
			ResampleMode = "Pixelated",
			Size = Vector2.new(102, 102),
		})
	end

	local prose = { SizeModeX = "Grow", TextWrapped = true, TextXAlignment = "Center" }

	return {
		BackgroundColor3 = "#ffb060",
		BackgroundTransparency = 0.55,
		GradientColor3 = "#ffe8b0",
		GradientTransparency = 1,

		look.panel(860, {
			Align = "Center",
			Spacing = 22,
			look.label("Heading", "ending.title", { TextSize = 60 }),
			portraits,
			look.label("Body", "ending.dawn", prose),
			look.label("Body", epilogue(), { prose, Name = "Epilogue" }),
			look.button("ending.thanks", close, { SizeModeX = "Fit" }),
		}),
	}
end

return function(): ()
	modal.show("Ending", build)
end
