--!strict
-- What lies over the canvas when something needs the author: an error, a conflict, or work to recover.

local document = require("./document")
local files = require("./files")
local kit = require("../kit")
local ui = require("@std/ui")

local LINES_ROUND = 4

local notices = {}

local function newListing(problem: document.Problem): { Entity }
	local lines, rows = string.split(document.text:get(), "\n"), {}

	for number = math.max(problem.Line - LINES_ROUND, 1), math.min(problem.Line + LINES_ROUND, #lines) do
		table.insert(
			rows,
			kit.row({
				Size = UDim2.fromOffset(0, 22),
				Spacing = 12,
				BackgroundColor3 = if number == problem.Line then "#5a1f2b" else nil,
				kit.text("Caption", tostring(number), { MinSize = Vector2.new(36, 0), TextXAlignment = "Right" }),
				kit.text(
					"RowText",
					(string.gsub(string.sub(lines[number], 1, 400), "\r$", "")),
					{ SizeModeX = "Grow" }
				),
			})
		)
	end
	return rows
end

function notices.problem(): Children
	return ui.each(function(): { document.Problem }
		local problem = document.problem:get()
		return if problem then { problem } else {}
	end, function(item: Readable<document.Problem>): Entity
		local problem = item:get()

		return ui.Column({
			ui.anchor("Center"),
			Name = "Problem",
			Style = "Panel",
			Size = UDim2.new(1, -48, 0, 0),
			MaxSize = UDim2.fromOffset(760, 0),
			SizeModeY = "Fit",
			Spacing = 12,
			BorderColor3 = "#ff6b7d",
			UIClickable = true,
			Focusable = false,
			kit.text(
				"Heading",
				`{document.path:get()}:{problem.Line}: {problem.Cause}`,
				{ Name = "Cause", SizeModeX = "Grow", TextWrapped = true, MaxLines = 6 }
			),
			-- A file that cannot be read has only the placeholder text "[]", so there
			-- is no listing to show.
			document.text:get() ~= "[]"
				and ui.Column({ Style = "Well", SizeModeX = "Grow", Padding = 6, newListing(problem) }),
			kit.text("Caption", "Mend it in a text editor, and it will open here as you save."),
		})
	end)
end

local function newBanner(isShown: Bindable<any>, text: string, buttons: () -> { Entity }): Children
	return ui.show(isShown, function(): Entity
		return ui.Row({
			Style = "Toast",
			Spacing = 8,
			UIClickable = true,
			Focusable = false,
			kit.text("RowText", text),
			buttons(),
		})
	end)
end

local function hasDraft(): boolean
	return #files.recovered:get() > 0
end

function notices.banners(): Entity
	return ui.Column({
		ui.anchor("Top", 8),
		Spacing = 6,
		Align = "Center",
		newBanner(files.hasConflict, "Another program has changed this file.", function(): { Entity }
			return { kit.button("Load that version", files.revert) }
		end),
		newBanner(hasDraft, "The editor was stopped with unsaved work.", function(): { Entity }
			return { kit.button("Restore", files.restore), kit.button("Forget it", files.takeDraft) }
		end),
	})
end

return notices
