--!strict
-- The lanterns. A click only asks; what they show is always the server's word.

local events = require("../events")
local look = require("./look")
local newLantern = require("./lantern")
local rules = require("../rules")

local CELL = 116

local puzzle = game.Overlay:WaitForChild("Puzzle")
local layer = look.layer("Board", 2)

local function newGrid(): Entity
	return look.make("Part", layer, {
		Position = UDim2.new(0.5, 190, 0.5, -14),
		AnchorPoint = Vector2.new(0.5, 0.5),
		SizeModeX = "Fit",
		SizeModeY = "Fit",
		Columns = rules.SIDE,
		CellSize = Vector2.new(CELL, CELL),
	})
end

local halos, grid = newGrid(), newGrid()
local lanterns: { [number]: newLantern.Lantern } = {}
local inReach = 0

for index = 0, rules.COUNT - 1 do
	local cell = look.make("Part", grid, { Name = `Lantern{index}`, UIClickable = true, CornerRadius = 24 })
	cell.AccessibleName = `Row {index // rules.SIDE + 1}, column {index % rules.SIDE + 1}`
	lanterns[index] = newLantern(cell, Instance.new("Part", halos), index * 0.9)

	look.make("Frame", cell, { Size = UDim2.new(1, 0, 0, 2), BackgroundColor3 = "#1b1430" })

	cell.Hovered:Connect(function(entered: boolean)
		inReach = if entered then rules.reach(index) else 0
	end)
	cell.FocusGained:Connect(function()
		inReach = rules.reach(index)
	end)
	cell.FocusLost:Connect(function()
		inReach = 0
	end)
	cell.Activated:Connect(function()
		events.Touch:Push(index)
	end)
end

function Update(dt: number): ()
	for index, lantern in lanterns do
		lantern.show({
			isLit = rules.has(puzzle.attr.lit, index),
			isInReach = rules.has(inReach, index),
			isHinted = puzzle.attr.hint == index,
		}, dt)
	end
end
