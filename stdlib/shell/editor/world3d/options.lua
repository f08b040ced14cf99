--!strict
-- The choices of the 3D tools: which handles show, along which axes, and what they snap to.

local kit = require("../../kit")
local ui = require("@std/ui")

local options = {
	TOOLS = { "Move", "Turn", "Size" },
	-- In metres and in degrees. The last of each is too fine to feel.
	LENGTHS = { 4, 2, 1, 0.5, 0.25, 0.1, 0.05, 0.01 },
	ANGLES = { 90, 45, 30, 15, 5, 1, 0.1 },
	tool = ui.state("Move"),
	isLocal = ui.state(false),
	showsGrid = ui.state(false),
	chosenLength = ui.state(4),
	chosenAngle = ui.state(4),
}

local function stepOf(steps: { number }, chosen: Readable<number>): number
	return steps[if kit.isCommandHeld() or Input.IsHeld("Alt") then #steps else chosen:get()]
end

function options.lengthStep(): number
	return stepOf(options.LENGTHS, options.chosenLength)
end

function options.snapLength(metres: number): number
	return math.round(metres / options.lengthStep()) * options.lengthStep()
end

function options.snapAngle(degrees: number): number
	local step = stepOf(options.ANGLES, options.chosenAngle)
	return math.round(degrees / step) * step
end

return options
