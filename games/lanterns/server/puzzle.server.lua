--!strict
-- Owns the puzzle, and publishes it as attributes. The solution never leaves this script.

local events = require("../events")
local rules = require("../rules")

local LONGEST_PAR = 10

-- It persists, so saving this file keeps the night as it stands. Touches commute and undo
-- themselves, so a solution is just the set of lanterns still to touch.
local kept = persist("night", { solution = 0, opening = { lit = 0, solution = 0 } })
kept.puzzle = kept.puzzle or Instance.new("Folder", game.Overlay)

local puzzle, opening = kept.puzzle, kept.opening
puzzle.Name = "Puzzle"

local function restart(): ()
	kept.solution = opening.solution
	puzzle.attr.lit = opening.lit
	puzzle.attr.moves = 0
	puzzle.attr.hint = nil
	puzzle.attr.stars = nil
end

local function beginNight(night: number): ()
	local par = math.min(night + 1, LONGEST_PAR)
	opening.lit, opening.solution = rules.ALL, 0

	for _ = 1, par do
		local lantern
		repeat
			lantern = math.random(0, rules.COUNT - 1)
		until not rules.has(opening.solution, lantern)

		opening.solution += rules.only(lantern)
		opening.lit = bit32.bxor(opening.lit, rules.reach(lantern))
	end

	puzzle.attr.night = night
	puzzle.attr.par = par
	puzzle.attr.wasHinted = false
	restart()
end

local function starsEarned(): number
	local state = puzzle.attr
	local stars = if state.moves <= state.par then 3 elseif state.moves <= state.par * 2 then 2 else 1

	return if state.wasHinted then math.min(stars, 2) else stars
end

events.Touch.Received:Connect(function(_: number, lantern: number)
	if puzzle.attr.stars or lantern >= rules.COUNT then
		return
	end

	kept.solution = bit32.bxor(kept.solution, rules.only(lantern))
	puzzle.attr.lit = bit32.bxor(puzzle.attr.lit, rules.reach(lantern))
	puzzle.attr.moves += 1
	puzzle.attr.hint = nil

	if puzzle.attr.lit == rules.ALL then
		puzzle.attr.stars = starsEarned()
		puzzle.attr.total += puzzle.attr.stars
	end
end)

events.Hint.Received:Connect(function()
	if not puzzle.attr.stars then
		puzzle.attr.hint = bit32.countrz(kept.solution)
		puzzle.attr.wasHinted = true
	end
end)

events.Restart.Received:Connect(function()
	if not puzzle.attr.stars then
		restart()
	end
end)

events.NextNight.Received:Connect(function()
	if puzzle.attr.stars then
		beginNight(puzzle.attr.night + 1)
	end
end)

if not puzzle.attr.night then
	puzzle.attr.total = 0
	beginNight(1)
end
