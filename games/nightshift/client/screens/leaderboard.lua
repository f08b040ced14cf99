--!strict
-- The best guards of all the servers, and this player's rank among them.

local look = require("../look")
local parts = require("../parts")
local rules = require("../../rules")
local ui = require("@std/ui")

local yard = World:WaitForChild("Yard")

local function Leader(row: number): Entity
	local name, wave = ui.attribute(yard, `leaderName{row}`), ui.attribute(yard, `leaderWave{row}`)
	local waves = {}
	for above = 1, row do
		waves[above] = ui.attribute(yard, `leaderWave{above}`)
	end

	-- Equal waves share a place, as they do in a rank.
	local function place(): string
		local first = 1
		while first < row and waves[first]:get() ~= wave:get() do
			first += 1
		end
		return `{first}`
	end

	return ui.Row({
		Name = `Leader{row}`,
		SizeModeX = "Grow",
		Spacing = 14,
		Visible = function(): boolean
			return wave:get() ~= nil
		end,
		parts.Label("Body", place, { TextColor3 = look.AMBER, Bold = true }),
		parts.Label("Body", function(): string
			return name:get() or ""
		end, { NoTranslate = true, SizeModeX = "Grow", TextOverflow = "Ellipsis" }),
		parts.Label("Body", function(): string
			return `Wave {wave:get() or 0}`
		end),
	})
end

return function(): Entity
	local rank, isAway = ui.attribute(Players.LocalPlayer, "rank"), ui.attribute(yard, "isBoardAway")
	local rows = {}
	for row = 1, rules.LEADERS do
		rows[row] = Leader(row)
	end

	local function describeRank(): string
		if isAway:get() then
			return "The leaderboard cannot be reached."
		end
		return if rank:get() then `Your rank is {rank:get()}.` else "You have no rank yet."
	end

	return ui.Frame({
		Name = "Leaderboard",
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		Axis = "Vertical",
		BackgroundColor3 = look.INK,
		CornerRadius = 4,
		Padding = 14,
		Spacing = 2,
		parts.Label("Caption", "Best of all yards"),
		rows,
		parts.Label("Caption", describeRank, { Name = "Rank", TextColor3 = look.CYAN }),
	})
end
