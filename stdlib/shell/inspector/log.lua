--!strict
-- The end of the game's log.

local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")

-- Builds the log page, which reads the log again whenever `tick` changes.
return function(tick: Readable<number>): Entity
	local text = kit.text(
		"RowText",
		"",
		{ Name = "Lines", SizeModeX = "Grow", TextWrapped = true, MaxLines = 0, LineHeight = 1.4 }
	)
	local page = ui.ScrollingFrame({
		Style = "Well",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Axis = "Vertical",
		Padding = 8,
		text,
	})

	-- Stay scrolled to the end, unless the reader has scrolled back.
	ui.watch(tick, function(): ()
		local height = page.AbsoluteSize.Y
		if height == 0 then
			return
		end

		local isAtEnd = page.CanvasPosition.Y >= page.AbsoluteCanvasSize.Y - height - 1
		local lines = table.concat(shell.Log(), "\n")
		text.Text = if lines == "" then "Nothing has been printed." else lines

		if isAtEnd then
			page.CanvasPosition = page.AbsoluteCanvasSize
		end
	end, page)
	return page
end
